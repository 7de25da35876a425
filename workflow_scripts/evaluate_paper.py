from spanrank.logs import log_to
from spanrank.study.paper_tests import evaluate_classifiers
from spanrank.study.run import Run
from spanrank.study.sampling import Sampling

with log_to(snakemake.log[0]):
    job = snakemake.wildcards
    evaluate_classifiers(
        [
            Run(job.reader, "paper", job.split, job.setting, job.dataset, feature_set)
            for feature_set in snakemake.params.feature_sets
        ],
        dict(zip(snakemake.params.datasets, snakemake.input.features, strict=True)),
        Sampling(**snakemake.params.sampling),
        models=snakemake.input.models,
        predictions=snakemake.output.predictions,
        metrics=snakemake.output.metrics,
    )
