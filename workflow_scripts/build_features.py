from spanrank.features.build import write_features
from spanrank.logs import log_to

with log_to(snakemake.log[0]):
    write_features(
        snakemake.input.examples,
        snakemake.input.shards,
        snakemake.output.matrix,
        **snakemake.params.features,
    )
