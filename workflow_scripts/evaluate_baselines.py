from spanrank.logs import log_to
from spanrank.study.baseline_tests import evaluate_baselines
from spanrank.study.sampling import Sampling

with log_to(snakemake.log[0]):
    evaluate_baselines(
        snakemake.wildcards.reader,
        dict(zip(snakemake.params.datasets, snakemake.input.features, strict=True)),
        Sampling(**snakemake.params.sampling),
        test_sets=snakemake.params.test_sets,
        thresholds=snakemake.params.thresholds,
        predictions=snakemake.output.predictions,
        metrics=snakemake.output.metrics,
    )
