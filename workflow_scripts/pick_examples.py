from spanrank.logs import log_to
from spanrank.study.browser_examples import write_browser_examples
from spanrank.study.ranker_rows import by_dataset

with log_to(snakemake.log[0]):
    names = snakemake.params.datasets
    write_browser_examples(
        dict(zip(names, snakemake.input.examples, strict=True)),
        by_dataset(names, snakemake.input.features, snakemake.input.slates),
        snakemake.input.model,
        snakemake.output.examples,
        reader=snakemake.wildcards.reader,
        per_set=snakemake.params.per_set,
        seed=snakemake.params.seed,
    )
