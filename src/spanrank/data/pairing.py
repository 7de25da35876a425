"""A guard for joining a data set with what was read from it, row by row."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from spanrank.data.example import Example
from spanrank.data.files import StrPath
from spanrank.errors import SpanrankError


def check_same_questions(
    examples: Sequence[Example], ids: Sequence[str], shards: Sequence[StrPath]
) -> None:
    for row, (wanted, found) in enumerate(zip_longest((e.id for e in examples), ids), 1):
        if wanted != found:
            raise SpanrankError(
                f'{Path(shards[0]).parent}, row {row}: has "{found}" where the data set has '
                f'"{wanted}". Delete the folder and run again.'
            )
