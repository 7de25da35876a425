"""Examples from a user's file, whatever its form."""

import gzip
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path

from spanrank.data.example import Example
from spanrank.data.files import StrPath
from spanrank.data.formats import mrqa, nq_open, squad
from spanrank.data.formats.json_records import json_values
from spanrank.data.formats.reading import Reading, Record

LAYOUTS = (nq_open, mrqa, squad)


def read_examples(
    path: StrPath, *, columns: Mapping[str, str] | None = None, notes: Counter[str] | None = None
) -> Iterator[Example]:
    """Yield a file's examples in its order, and count in `notes` what was repaired or left out."""
    reading = Reading(str(path), columns or {}, Counter() if notes is None else notes)
    with Path(path).open("rb") as file:
        opener = gzip.open if file.read(2) == b"\x1f\x8b" else open
    with opener(path, "rt", encoding="utf-8-sig") as stream:
        records = (Record(row, where, reading) for where, row in json_values(stream, reading))
        first = next(records)
        layout = next((layout for layout in LAYOUTS if layout.matches(first.row)), None)
        if layout is None:
            raise first.error("the layout is not a known one. Convert it to SQuAD's.")
        for _, example in layout.read(chain([first], records)):
            yield example
