"""Stream Parquet files and the folders that `datasets` writes with `save_to_disk`."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from spanrank.data.example_store import EXAMPLES
from spanrank.data.files import check_format
from spanrank.data.formats.json_records import MAX_RECORD
from spanrank.data.formats.reading import Reading, Values

_BATCH = 32  # Rows. One of Natural Questions holds a whole web page.
_DAMAGE = (pa.ArrowException, OSError, ValueError, OverflowError, LookupError, TypeError)


def parquet_values(file: BinaryIO, reading: Reading) -> Values:
    return _rows(_parquet_batches(file, reading), reading)


def saved_dataset_values(folder: Path, reading: Reading) -> Values:
    if (folder / "dataset_dict.json").is_file():
        splits = sorted(state.parent for state in folder.glob("*/state.json"))
        if len(splits) != 1:
            names = ", ".join(split.name for split in splits) or "none"
            raise reading.error("", f"this folder holds splits ({names}). Give one's folder.")
        folder = splits[0]
    if not (folder / "state.json").is_file():
        raise reading.error("", "this folder was not made by save_to_disk. Give a file in it.")
    return _rows(_saved_batches(folder), reading)


def _parquet_batches(file: BinaryIO, reading: Reading) -> Iterator[pa.RecordBatch]:
    parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    if stamp := (parquet.schema_arrow.metadata or {}).get(b"spanrank"):
        check_format(reading.name, dict(json.loads(stamp)), EXAMPLES.kind, EXAMPLES.version)
    for index in range(parquet.num_row_groups):
        group = parquet.metadata.row_group(index)
        if group.total_byte_size > MAX_RECORD * max(group.num_rows, 1):
            raise reading.error("", f"a row is over {MAX_RECORD:,} bytes long. Split it.")
        yield from parquet.iter_batches(_BATCH, row_groups=[index], use_threads=False)


def _saved_batches(folder: Path) -> Iterator[pa.RecordBatch]:
    state = json.loads((folder / "state.json").read_text(encoding="utf-8"))
    for shard in state["_data_files"]:
        with pa.memory_map(str(folder / Path(shard["filename"]).name)) as file:
            for batch in pa.ipc.open_stream(file):
                batch.validate(full=True)  # Arrow trusts the offsets in a file.
                yield from (batch.slice(at, _BATCH) for at in range(0, len(batch), _BATCH))


def _rows(batches: Iterable[pa.RecordBatch], reading: Reading) -> Values:
    try:
        rows = (row for batch in batches for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield f"row {number}", row
    except _DAMAGE as error:
        fault = f"the data is cut or damaged ({ascii(error)[:120]})"
        raise reading.error("", f"{fault}. Copy it again.") from None
