"""Parquet files with a header that says what they hold."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from spanrank.data.files import StrPath, atomic_path, check_format
from spanrank.errors import SpanrankError

_HEADER_KEY = b"spanrank"


@dataclass(frozen=True)
class ParquetFormat:
    """One kind of stored table, at the version that this code writes."""

    kind: str
    version: int

    def write(self, path: StrPath, table: pa.Table, header: Mapping[str, Any]) -> None:
        stamped = {"format": self.kind, "version": self.version, **header}
        table = table.replace_schema_metadata({_HEADER_KEY: json.dumps(stamped, sort_keys=True)})
        with atomic_path(path) as scratch:
            pq.write_table(table, scratch, compression="zstd", row_group_size=2048)

    def header(self, path: StrPath) -> dict[str, Any]:
        try:
            metadata = pq.read_schema(path).metadata or {}
        except (OSError, pa.ArrowInvalid) as error:
            raise SpanrankError(f"{path} cannot be read ({error}). Make it again.") from error
        header: dict[str, Any] = json.loads(metadata.get(_HEADER_KEY, "{}"))
        check_format(path, header, self.kind, self.version)
        return header

    def open(self, path: StrPath) -> pq.ParquetFile:
        self.header(path)
        return pq.ParquetFile(path)
