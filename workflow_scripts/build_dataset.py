from spanrank.logs import log_to
from spanrank.study.datasets import build_dataset

with log_to(snakemake.log[0]):
    build_dataset(
        snakemake.wildcards.dataset,
        snakemake.input.files,
        snakemake.output.examples,
        original=snakemake.input.original or None,
        entry=snakemake.params.entry,
        train_share=snakemake.params.train_share,
        seed=snakemake.params.seed,
    )
