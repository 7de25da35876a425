from spanrank.data.hub_datasets import fetch_dataset
from spanrank.logs import log_to

with log_to(snakemake.log[0]):
    entry = snakemake.params.entry
    fetch_dataset(snakemake.output.examples, columns=entry["columns"], **entry["huggingface"])
