"""Examples in Parquet."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

import pyarrow as pa

from spanrank.data.example import Answer, Edit, Example
from spanrank.data.files import StrPath
from spanrank.data.parquet import ParquetFormat

EXAMPLES = ParquetFormat("examples", 1)

_ANSWER = pa.struct({"text": pa.string(), "start": pa.int32()})
_EDIT = pa.struct(
    {"kind": pa.string(), "field": pa.string(), "start": pa.int32(), "end": pa.int32()}
)
_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "title": pa.string(),
        "question": pa.string(),
        "context": pa.string(),
        "answers": pa.list_(_ANSWER),
        "split": pa.string(),
        "attack": pa.string(),
        "source_id": pa.string(),
        "source_passage": pa.string(),
        "edits": pa.list_(_EDIT),
    }
)


def save_examples(path: StrPath, examples: Iterable[Example], header: Mapping[str, Any]) -> None:
    EXAMPLES.write(path, pa.Table.from_pylist([asdict(e) for e in examples], _SCHEMA), header)


def load_examples(path: StrPath, *, shard: int = 0, shards: int = 1) -> list[Example]:
    """Return one of `shards` consecutive slices of the file; only its row groups are read."""
    file = EXAMPLES.open(path)
    total = file.metadata.num_rows
    first, stop = total * shard // shards, total * (shard + 1) // shards
    examples: list[Example] = []
    offset = 0
    for group in range(file.num_row_groups):
        size = file.metadata.row_group(group).num_rows
        low, high = max(first - offset, 0), min(stop - offset, size)
        if low < high:
            examples += map(_from_row, file.read_row_group(group)[low:high].to_pylist())
        offset += size
    return examples


def _from_row(row: dict[str, Any]) -> Example:
    if row["answers"] is not None:
        row["answers"] = tuple(Answer(**answer) for answer in row["answers"])
    row["edits"] = tuple(Edit(**edit) for edit in row["edits"])
    return Example(**row)
