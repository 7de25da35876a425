from spanrank.data.example_store import load_examples
from spanrank.logs import log_to
from spanrank.reader.reader import Reader
from spanrank.reader.reread import reread_shard

with log_to(snakemake.log[0]):
    shard, shards = int(snakemake.wildcards.shard), snakemake.params.shards
    reread_shard(
        Reader(snakemake.input.reader, **snakemake.params.reading, threads=snakemake.threads),
        load_examples(snakemake.input.examples, shard=shard, shards=shards),
        snakemake.input.candidates,
        snakemake.output.shard,
        cache=snakemake.params.cache,
        label=f"Re-reading {snakemake.wildcards.dataset}, shard {shard + 1} of {shards}",
    )
