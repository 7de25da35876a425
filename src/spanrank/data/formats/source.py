"""Tell a file's container from its first bytes, and yield its records."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, cast

from spanrank.data.formats.csv_records import csv_values
from spanrank.data.formats.json_records import json_values
from spanrank.data.formats.reading import Reading, Record, Values
from spanrank.data.formats.table import Header

MAX_UNPACKED = 1_000_000_000  # Bytes, of what must be unpacked or copied before it is read.
_JSON = re.compile(r"[\s\ufeff]*(?:\{|\[(?![^\W\d])|\Z)")  # "[Draft]" is a table's title.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file. Save it as .xlsx or CSV",
    b"BZh9": "packed with bzip2. Unpack it, or use gzip",
    b"\xfd7zXZ": "packed with xz. Unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "packed with Zstandard. Unpack it, or use gzip",
    b"version https://git-lfs": "a Git LFS pointer, not the data. Run git lfs pull",
    b"%PDF": "a PDF. Give JSON, CSV, xlsx or Parquet",
}


def file_records(path: Path, reading: Reading, header: Header) -> Iterator[Record]:
    """Stream a file's records. `header` recognises the header row of a table."""
    try:
        with ExitStack() as stack:
            yield from reading.records(_values(path, reading, header, stack))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise reading.error("", f"the gzip is cut or damaged ({error}). Copy it again.") from None
    except UnicodeDecodeError as error:
        fault = f"the text is not valid {error.encoding.upper()} ({error.reason})"
        raise reading.error("", f"{fault}. Save it as UTF-8.") from None
    except OSError as error:
        fault = f"cannot be read ({error.strerror or error})"
        raise reading.error("", f"{fault}. Check the path.") from None


def _values(path: Path, reading: Reading, header: Header, stack: ExitStack) -> Values:
    if path.is_dir():
        from spanrank.data.formats.arrow_records import saved_dataset_values

        return saved_dataset_values(path, reading)
    file: BinaryIO = stack.enter_context(path.open("rb"))
    if not file.seekable():  # A pipe.
        file = _spooled(file, reading, stack)
    if _head(file).startswith(b"\x1f\x8b"):
        file = cast(BinaryIO, stack.enter_context(gzip.GzipFile(fileobj=file)))
        if _head(file).startswith((b"PAR1", b"PK\x03\x04")):  # These are read from their end.
            file = _spooled(file, reading, stack)
    head = _head(file)
    if head.startswith(b"PAR1"):
        from spanrank.data.formats.arrow_records import parquet_values

        return parquet_values(file, reading)
    if head.startswith(b"PK\x03\x04"):
        from spanrank.data.formats.xlsx_records import xlsx_values

        return xlsx_values(file, reading, header, max_bytes=MAX_UNPACKED)
    for magic, fault_and_fix in _FOREIGN.items():
        if head.startswith(magic):
            raise reading.error("", f"this is {fault_and_fix}.")

    encoding = _encoding(head)
    start = head.decode(encoding, "replace")
    if len(_CONTROL.findall(start)) > len(start) / 20:
        raise reading.error("", "this is not a data file. Give JSON, CSV, xlsx or Parquet.")
    if _JSON.match(start):
        return json_values(stack.enter_context(io.TextIOWrapper(file, encoding)), reading)
    errors = "surrogateescape" if encoding == "utf-8-sig" else "strict"  # It may be cp1252.
    text = stack.enter_context(io.TextIOWrapper(file, encoding, errors, newline=""))
    return csv_values(text, reading, header)


def _head(file: BinaryIO) -> bytes:
    head = file.read(4096)
    file.seek(0)
    return head


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if re.match(b"([^\0]\0){2}|(\0[^\0]){2}", head):
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8-sig"


def _spooled(file: BinaryIO, reading: Reading, stack: ExitStack) -> BinaryIO:
    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
    while chunk := file.read(1 << 20):
        copy.write(chunk)
        if copy.tell() > MAX_UNPACKED:
            raise reading.error(
                "", f"over {MAX_UNPACKED:,} bytes must be copied to read it. Give a plain file."
            )
    copy.seek(0)
    return copy
