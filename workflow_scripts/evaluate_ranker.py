from spanrank.logs import log_to
from spanrank.study.ranker_rows import by_dataset
from spanrank.study.ranker_tests import evaluate_ranker
from spanrank.study.run import Run

with log_to(snakemake.log[0]):
    job = snakemake.wildcards
    evaluate_ranker(
        by_dataset(snakemake.params.datasets, snakemake.input.features, snakemake.input.slates),
        snakemake.input.model,
        run=Run(job.reader, "ranker", "article", job.setting, job.dataset, job.features),
        seed=snakemake.params.seed,
        predictions=snakemake.output.predictions,
        metrics=snakemake.output.metrics,
    )
