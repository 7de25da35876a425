from spanrank.logs import log_to
from spanrank.reader.reader import Reader
from spanrank.study.hardest import keep_hardest

with log_to(snakemake.log[0]):
    reader = Reader(snakemake.input.reader, **snakemake.params.reading, threads=snakemake.threads)
    keep_hardest(reader, snakemake.input.shard, snakemake.output.shard)
