from spanrank.logs import log_to
from spanrank.study.paper_fits import fit_feature_sets
from spanrank.study.sampling import Sampling

with log_to(snakemake.log[0]):
    fit_feature_sets(
        dict(zip(snakemake.params.datasets, snakemake.input.features, strict=True)),
        dict(zip(snakemake.params.feature_sets, snakemake.output.models, strict=True)),
        Sampling(**snakemake.params.sampling),
        orders=snakemake.params.orders,
        **snakemake.params.classifier,
    )
