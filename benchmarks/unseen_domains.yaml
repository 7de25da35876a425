# The `laptop` study, with two domains that no model trains on added to its `probes` table:
#   snakemake --cores 2 --configfile benchmarks/unseen_domains.yaml --config data_dir=FOLDER
# Neither is downloaded, because of their terms; put both files in that folder.
preset: laptop
datasets:
  bioasq:
    path: mrqa-bioasq.jsonl.gz
    role: probe
    cap: 500
    note: BioASQ from the MRQA 2019 dev sets, all answerable (Tsatsaronis et al. 2015).
  subjqa:
    path: subjqa-electronics-dev.csv.gz
    role: probe
    note: SubjQA's electronics reviews, dev (Bjerva et al. 2020).
