from spanrank.logs import log_to
from spanrank.reader.prepare import prepare_reader

with log_to(snakemake.log[0]):
    prepare_reader(snakemake.output.folder, **snakemake.params.model)
