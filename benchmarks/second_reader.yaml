# The run in results/published/roberta-base: a reader twice the size, on fewer rows.
#   snakemake --cores 2 results/roberta-base/tables/summary.{csv,md,tex} \
#     --configfile benchmarks/second_reader.yaml --config data_dir=FOLDER
preset: laptop
results_dir: results/roberta-base
readers:
  roberta-base: {model: deepset/roberta-base-squad2}
datasets:
  squad2-dev: {cap: 3000, shards: 6, note: "A sample of 3,000 questions."}
  addsent: {cap: 1600, note: "A sample of 1,600 rows; attacked rows only, unless a row says otherwise."}
  add_k_sent_diverse: {cap: 700, shards: 1}
  add_answer_position: {cap: 700, shards: 1}
  invalidate_answer: {cap: 1500, shards: 1}
  perturb_question: null
  nq-open-oracle: null
paper:
  features: {pooled: manual}
ranker:
  feature_sets: [rereads]
