from spanrank.data.example_store import load_examples
from spanrank.gpu_cards import claimed_device
from spanrank.logs import log_to
from spanrank.reader.reader import Reader
from spanrank.reader.reread import reread_shard

with log_to(snakemake.log[0]), claimed_device(snakemake.resources.device) as device:
    options = {**snakemake.params.reading, "device": device, "threads": snakemake.threads}
    shard, shards = int(snakemake.wildcards.shard), snakemake.params.shards
    reread_shard(
        Reader(snakemake.input.reader, **options),
        load_examples(snakemake.input.examples, shard=shard, shards=shards),
        snakemake.input.candidates,
        snakemake.output.shard,
        cache=snakemake.params.cache,
        label=f"Re-reading {snakemake.wildcards.dataset}, shard {shard + 1} of {shards}",
    )
