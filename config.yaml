# Every setting, with its default. The chosen preset (at the end) overrides these, and your own
# values override the preset: --config key=value 'section={key: value}', or --configfile FILE.

preset: demo        # demo, laptop or paper
results_dir: null   # Where all outputs go. null is results/<preset>.
data_dir: null      # A folder that is searched for each data set before anything is downloaded.
seed: 0             # Fixes splits, samples, attacks and fits.
# For fine-tuning, PyTorch readers and rewording. cuda asks for a GPU, and fails with none. auto
# asks for none, but takes one that the job finds. cpu never does.
device: auto

# For --profile profiles/slurm. null leaves the choice to the cluster.
slurm:
  account: null
  partition: null       # For all jobs that ask for no GPU.
  gpu_partition: gpu
  gpu_type: null        # As in `sinfo -o %G`, such as a100.

# Readers by a name of your choice. Each needs `model`: a Hugging Face name or a folder. Readers
# that you give replace these; give several to get tables side by side.
readers:
  tinyroberta:
    model: deepset/tinyroberta-squad2

reader_defaults:
  revision: null          # A commit of the model. null is the latest; outputs record which.
  backend: onnx           # onnx for a CPU; torch for a GPU.
  precision: int8         # onnx: int8 or float32. torch: float32, float16 or bfloat16.
  abstain: null           # May "no answer" be a candidate? null follows the model's training.
  window: 384             # Tokens that the model reads at once.
  overlap: 128            # Tokens that neighbouring windows share.
  max_question_tokens: 64
  max_answer_tokens: 30
  fine_tune:              # With data sets here, `model` is trained on them first.
    datasets: []          # Each has the role fine_tuning.
    epochs: 2             # The recipe is RoBERTa's for SQuAD 2.0.
    learning_rate: 1.5e-5
    batch: 48             # Windows a step, over all GPUs.
    warmup: 0.06          # A share of the steps.
    weight_decay: 0.01
    precision: auto       # Mixed on a GPU (bfloat16 if it has that, or float16); float32 on a CPU.
    gpus: 1               # Of one node.
    device_batch: 12      # At most this many windows on a card at once; gradients accumulate.
    checkpoint_steps: 500

# Data sets by name. Yours are added to the preset's; set one of those to null to drop it.
# Each has exactly one source:
#   path: FILE                                  any form in docs/file-formats.md
#   downloads: [{url: URL, sha256: SUM}]
#   huggingface: {name: NAME, split: SPLIT}     and, if needed, config and revision
#   attack: NAME                                made from the original; for fine-tuning, add of: SET
#   moved: {from: addsent, to: front}           AddSent's test rows, the distractor moved
datasets: {}
original: squad2-dev      # The set that attacks are made from and that the clean model learns on.
train_share: 0.5          # Of each set's rows; whole articles go to one side.

dataset_defaults:
  # train: feeds the one-for-all models, and has a mixed model of the paper's.
  # held_out: only the latter. probe: only tests, in the table `probes`.
  # reader_only: only the reader is scored on it. fine_tuning: readers may learn from it.
  role: train
  weight: 1               # Of each row, in the ranker's training.
  cap: null               # At most this many rows, from every article; for an attack, questions.
  shards: 1               # Jobs that share the set. A killed run loses at most the running ones.
  columns: {}             # Our field names to your file's, where they cannot be guessed.
  addsent: false          # True where attacked rows stand beside their questions, as in AddSent.
  hardest_of: 1           # Above 1, keep the variant of an attack that hurts the first reader most.
  note: ""                # Shown under the tables.

attacks:
  rewording_model: google/flan-t5-base   # Any sequence-to-sequence model.
  embedding_model: sentence-transformers/all-MiniLM-L6-v2

features:
  k: 10                   # Candidates to choose from, at most 30.
  temperature: 1.3        # λ of the paper's feature sp.

# Jin & Wang's classifier. A feature set joins groups with +: q c E l p se sp (together: manual),
# v h A (representation), A_without_v; `everything` is manual+representation.
paper:
  rounds: 160
  learning_rate: 0.1
  mixed_rows: 2000        # At most this many rows of a target join the original's.
  features:               # The feature set of the models in…
    per_set: everything   # …`summary`: clean and mixed,
    pooled: everything    # …`summary`, `probes` and `confidence`: one model for all sets,
    transfer: everything  # …`transfer`,
    splits: everything    # …`splits`.
  # The ablations. `datasets` null is all; the original's name stands for the clean model.
  manual_grid:
    feature_sets: [q, c, E, l, p, se, sp, sp+E, sp+E+l, manual]
    datasets: null
    splits: [article, random]
    orders: 3
  representation_grid:    # Each of these fits takes minutes.
    feature_sets: [v, h, A, A_without_v, sp+E+A, representation, everything]
    datasets: null
    splits: [article, random]
    orders: 3
  splits_table:
    datasets: null

ranker:
  # rereads uses a second reader stage; single_pass does not. The first is the main one.
  feature_sets: [rereads, single_pass]
  head_start: 1.5         # Log-odds needed to overrule the reader's "no answer"; half to impose it.
                          # More protects the original; less gains more under attack.

report:
  examples_per_set: 150   # Test questions in the report's browser. 0 keeps all passage text out.

presets:
  demo:
    original: sample
    datasets:
      sample:
        path: demo/sample.json
        shards: 2
        note: A model-written sample, too small for conclusions.
      add_k_sent_diverse: {attack: add_k_sent_diverse, cap: 80}
      add_answer_position: {attack: add_answer_position, cap: 80}
      invalidate_answer: {attack: invalidate_answer, cap: 200}
      perturb_question: {attack: perturb_question, cap: 40}
      add_sent_diverse: {attack: add_sent_diverse, cap: 40, role: reader_only}
      perturb_answer: {attack: perturb_answer, cap: 20, role: reader_only}
    paper:
      features: {per_set: manual, transfer: manual, splits: manual}
      manual_grid: {datasets: [sample, add_k_sent_diverse], splits: [article], orders: 1}
      representation_grid:
        {feature_sets: [A], datasets: [add_k_sent_diverse], splits: [article], orders: 1}
      splits_table: {datasets: [add_k_sent_diverse]}
    ranker:
      feature_sets: [rereads]

  laptop:
    datasets:
      squad2-dev: &squad
        downloads:
          - url: https://rajpurkar.github.io/SQuAD-explorer/dataset/dev-v2.0.json
            sha256: 80a5225e94905956a6446d296ca1093975c4d3b3260f1d6c8f68bc2ab77182d8
        shards: 12
      addsent: &addsent
        downloads:
          - url: https://worksheets.codalab.org/rest/bundles/0xb765680b60c64d088f5daccac08b3905/contents/blob/
            sha256: 40e3602aa5195cdacd03904a9c301ceb17ccf730cc32bd3ab998b66b4401e660
        addsent: true
        role: held_out
        shards: 4
        note: Attacked rows only, unless a row says otherwise.
      add_k_sent_diverse: {attack: add_k_sent_diverse, cap: 2000, shards: 2, weight: 2}
      add_answer_position: {attack: add_answer_position, cap: 2000, shards: 2, weight: 2}
      invalidate_answer: {attack: invalidate_answer, cap: 4000, shards: 2, weight: 2}
      perturb_question: {attack: perturb_question, cap: 1500, shards: 4}
      nq-open-oracle:
        downloads:
          - url: https://raw.githubusercontent.com/nelson-liu/lost-in-the-middle/29b8a6d042ce29abccee3db1a73171a107d7e6af/qa_data/nq-open-oracle.jsonl.gz
            sha256: 6a7f72b846f663a133ef952244e5a4e43f06bcf190afe34e8fbe687ce0d1653e
        shards: 3
        weight: 0.5
        note: Natural Questions with gold paragraphs, all answerable; not the Sen & Saffari conversion.
      add_sent_diverse: {attack: add_sent_diverse, cap: 1000, role: reader_only}
      perturb_answer: {attack: perturb_answer, cap: 1100, shards: 4, role: reader_only}
      addsent_front: {moved: {from: addsent, to: front}, cap: 500, role: probe}
      addsent_middle: {moved: {from: addsent, to: middle}, cap: 500, role: probe}
    paper:
      features: {per_set: manual, transfer: manual}
      manual_grid: {splits: [article], orders: 2}
      representation_grid:
        {feature_sets: [v, h, A], datasets: [add_k_sent_diverse], splits: [article], orders: 1}
      splits_table: {datasets: [addsent]}

  paper:
    device: cuda
    readers:
      tinyroberta: null
      roberta-large: &large
        model: FacebookAI/roberta-large
        backend: torch
        precision: float16
        abstain: true
        fine_tune: {datasets: [squad2-train]}
      roberta-large-on-attacks:
        <<: *large
        fine_tune:
          datasets: [squad2-train, train_add_k, train_add_position, train_invalidate, train_perturb]
    datasets:
      squad2-train:
        downloads:
          - url: https://rajpurkar.github.io/SQuAD-explorer/dataset/train-v2.0.json
            sha256: 68dcfbb971bd3e96d5b46c7177b16c1a4e7d4bdef19fb204502738552dede002
        role: fine_tuning
      train_add_k: &to_learn
        {attack: add_k_sent_diverse, of: squad2-train, role: fine_tuning, cap: 20000, shards: 2}
      train_add_position: {<<: *to_learn, attack: add_answer_position}
      train_invalidate: {<<: *to_learn, attack: invalidate_answer}
      train_perturb: {<<: *to_learn, attack: perturb_question, shards: 16}
      squad2-dev: {<<: *squad, shards: 1}
      addsent: {<<: *addsent, shards: 1}
      add_k_sent_diverse: {attack: add_k_sent_diverse}
      add_answer_position: {attack: add_answer_position}
      invalidate_answer: {attack: invalidate_answer}
      perturb_question: {attack: perturb_question, shards: 4}
      nq-dev:
        downloads:
          - url: https://storage.googleapis.com/natural_questions/v1.0/dev/nq-dev-00.jsonl.gz
            sha256: 78a7f7899aa7d0bc9a29878cdb90daabbeda21a93e3730d8861f20ec736790b2
          - url: https://storage.googleapis.com/natural_questions/v1.0/dev/nq-dev-01.jsonl.gz
            sha256: 9cebaa5eb69cf4ce067079370456b2939d4154a17da88faf73844d8c418cfb9e
          - url: https://storage.googleapis.com/natural_questions/v1.0/dev/nq-dev-02.jsonl.gz
            sha256: 7b82aa74a35025ed91f514ad21e05c4a66cdec56ac1f6b77767a578156ff3bfc
          - url: https://storage.googleapis.com/natural_questions/v1.0/dev/nq-dev-03.jsonl.gz
            sha256: c7d45bb464bda3da7788c985b07def313ab5bed69bcc258acbe6f0918050bf6e
          - url: https://storage.googleapis.com/natural_questions/v1.0/dev/nq-dev-04.jsonl.gz
            sha256: 00969275e9fb6a5dcc7e20ec9589c23ac00de61c979c8b957f4180b5b9a3043a
        note: Natural Questions dev, converted as by Sen & Saffari.
      add_sent_diverse: {attack: add_sent_diverse, role: probe}
      perturb_answer: {attack: perturb_answer, shards: 4, role: probe}
      addsent_front: {moved: {from: addsent, to: front}, role: probe}
      addsent_middle: {moved: {from: addsent, to: middle}, role: probe}
