# The run in results/published: `laptop`, with two unseen domains added to its `probes` table.
#   snakemake --cores 2 --configfile benchmarks/published_run.yaml --config data_dir=FOLDER
# Neither domain is downloaded, because of their terms; put both files in that folder.
preset: laptop
datasets:
  bioasq:
    path: mrqa-bioasq.jsonl.gz
    role: probe
    shards: 3
    note: BioASQ from the MRQA 2019 dev sets, all answerable (Tsatsaronis et al. 2015).
  subjqa:
    path: subjqa-electronics-dev.csv.gz
    role: probe
    note: SubjQA's electronics reviews, dev (Bjerva et al. 2020).
