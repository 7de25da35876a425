"""Read labelled rows once, in the workflow's own shards, so that the next fit takes seconds."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from spanrank.answering.readers import cache_folder
from spanrank.data.candidate_store import load_readings
from spanrank.data.example import Example
from spanrank.data.reread_store import load_rereads
from spanrank.features.slate_build import build_slates
from spanrank.features.slate_matrix import SlateMatrix, stack_slates
from spanrank.progress import track
from spanrank.reader.dump import dump_shard
from spanrank.reader.reader import Reader
from spanrank.reader.reread import reread_shard

_SHARD_ROWS = 50


def read_slates(
    reader: Reader, examples: Sequence[Example], *, rereads: bool, k: int
) -> SlateMatrix:
    starts = range(0, len(examples), _SHARD_ROWS)
    shards = (examples[start : start + _SHARD_ROWS] for start in starts)
    cache = cache_folder("readings")

    def matrices(work: Path) -> Iterator[SlateMatrix]:
        for shard in track(shards, "Reading", len(starts), unit="shard"):
            first, second = work / "candidates.parquet", work / "rereads.parquet"
            dump_shard(reader, shard, first, cache=cache, label="")
            sentences = None
            if rereads:
                reread_shard(reader, shard, first, second, cache=cache, label="")
                sentences = [found for _, found in load_rereads([second])]
            yield build_slates(shard, list(load_readings([first])), sentences, k)

    with TemporaryDirectory() as work:
        return stack_slates(matrices(Path(work)))
