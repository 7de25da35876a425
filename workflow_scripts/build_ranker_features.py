from spanrank.features.slate_build import write_slates
from spanrank.logs import log_to

with log_to(snakemake.log[0]):
    write_slates(
        snakemake.input.examples,
        snakemake.input.candidates,
        snakemake.input.rereads,
        snakemake.output.slates,
        k=snakemake.params.k,
    )
