from spanrank.data.download import download
from spanrank.logs import log_to

with log_to(snakemake.log[0]):
    download(**snakemake.params.source, path=snakemake.output.file)
