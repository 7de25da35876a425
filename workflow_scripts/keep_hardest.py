from spanrank.gpu_cards import claimed_device
from spanrank.logs import log_to
from spanrank.reader.reader import Reader
from spanrank.study.hardest import keep_hardest

with log_to(snakemake.log[0]), claimed_device(snakemake.resources.device) as device:
    options = {**snakemake.params.reading, "device": device, "threads": snakemake.threads}
    reader = Reader(snakemake.input.reader, **options)
    keep_hardest(reader, snakemake.input.shard, snakemake.output.shard)
