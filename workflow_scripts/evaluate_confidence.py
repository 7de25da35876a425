from spanrank.logs import log_to
from spanrank.study.confidence_tests import evaluate_confidence
from spanrank.study.sampling import Sampling

with log_to(snakemake.log[0]):
    evaluate_confidence(
        snakemake.wildcards.reader,
        dict(zip(snakemake.params.datasets, snakemake.input.features, strict=True)),
        snakemake.input.predictions,
        Sampling(**snakemake.params.sampling),
        training_sets=snakemake.params.training_sets,
        metrics=snakemake.output.metrics,
    )
