from spanrank.logs import log_to
from spanrank.study.ranker_fits import fit_ranker
from spanrank.study.ranker_rows import by_dataset

with log_to(snakemake.log[0]):
    fit_ranker(
        by_dataset(snakemake.params.datasets, snakemake.input.features, snakemake.input.slates),
        snakemake.output.model,
        feature_set=snakemake.wildcards.features,
        weights=snakemake.params.weights,
        head_start=snakemake.params.head_start,
        seed=snakemake.params.seed,
    )
