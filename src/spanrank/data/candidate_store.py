"""Candidate dumps: readings in Parquet, one row a question."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from spanrank.data.candidate import Candidate, Reading
from spanrank.data.files import StrPath
from spanrank.data.parquet import ParquetFormat

CANDIDATES = ParquetFormat("candidates", 1)

CANDIDATE = pa.struct(
    {
        "text": pa.string(),
        "start": pa.int32(),
        "end": pa.int32(),
        "start_logit": pa.float32(),
        "end_logit": pa.float32(),
    }
)
_FIELDS = {
    "id": pa.string(),
    "spans": pa.list_(CANDIDATE),
    "no_answer": CANDIDATE,
    "flag": pa.string(),
}
_STATES = ("v", "h", "A")


def save_readings(path: StrPath, readings: Sequence[Reading], reader: Mapping[str, Any]) -> None:
    columns = {
        name: pa.array([getattr(reading, name) for reading in readings], kind)
        for name, kind in _FIELDS.items()
    }
    for row, name in enumerate(_STATES):
        vectors = [None if r.states is None else r.states[row] for r in readings]
        columns[name] = pa.array(vectors, pa.list_(pa.float32()))
    CANDIDATES.write(path, pa.table(columns), {"reader": reader})


def load_readings(paths: Iterable[StrPath], *, states: bool = False) -> Iterator[Reading]:
    """Yield the readings of each shard in turn. The states are most of a shard: ask if needed."""
    for path in paths:
        table = CANDIDATES.open(path).read([*_FIELDS, *(_STATES if states else ())])
        vectors = [table[name].to_numpy() for name in _STATES] if states else []
        spans = candidate_lists(table["spans"].combine_chunks())
        for index, row in enumerate(table.select(["id", "no_answer", "flag"]).to_pylist()):
            has_states = states and vectors[0][index] is not None
            yield Reading(
                id=row["id"],
                spans=spans[index],
                no_answer=Candidate(**row["no_answer"]),
                states=np.stack([column[index] for column in vectors]) if has_states else None,
                flag=row["flag"],
            )


def candidate_lists(lists: pa.ListArray) -> list[tuple[Candidate, ...]]:
    """Convert column by column, which is several times quicker than a dict a candidate."""
    fields = (field.to_numpy(zero_copy_only=False).tolist() for field in lists.values.flatten())
    flat = list(map(Candidate._make, zip(*fields, strict=True)))
    offsets = lists.offsets.to_pylist()
    return [tuple(flat[low:high]) for low, high in pairwise(offsets)]
