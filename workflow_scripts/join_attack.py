from spanrank.logs import log_to
from spanrank.study.attack_sets import join_shards

with log_to(snakemake.log[0]):
    join_shards(snakemake.wildcards.dataset, snakemake.input.shards, snakemake.output.examples)
