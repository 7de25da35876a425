"""Write one shard of a candidate dump."""

from collections.abc import Sequence
from pathlib import Path

from spanrank.code_hash import code_hash
from spanrank.data.candidate_store import save_readings
from spanrank.data.example import Example, fingerprint
from spanrank.data.files import StrPath
from spanrank.data.shard_cache import reuse_or_make
from spanrank.progress import track
from spanrank.reader.reader import Reader, warn_of_flags


def dump_key(reader: Reader, examples: Sequence[Example]) -> str:
    """Labels and splits are left out: the reader never sees them."""
    return fingerprint(
        code_hash(__name__, reader.backend_module),
        reader.identity,
        reader.card["files"],
        [(example.id, example.question, example.context) for example in examples],
    )


def dump_shard(
    reader: Reader, examples: Sequence[Example], output: StrPath, *, cache: StrPath, label: str
) -> None:
    def make(path: Path) -> None:
        readings = track(warn_of_flags(reader.read(examples)), label, len(examples))
        save_readings(path, list(readings), reader.identity)

    reuse_or_make(output, cache, dump_key(reader, examples), make)
