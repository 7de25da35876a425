"""Stream CSV and TSV. The separator is the one under which a known header appears."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TextIO

from spanrank.data.formats.reading import Reading, Values
from spanrank.data.formats.table import HEADER_SEARCH, Header, table_values

MAX_ROW = 20_000_000  # Characters.
_HEAD = 1 << 16  # Characters that are searched for the header.
_UNDECODED = re.compile("[\udc80-\udcff]")
_JSON_OPENING = re.compile(r'\[?\s*+\{\s*+"|[\[{]\s*+\Z')
_TOO_LONG = f"a row is over {MAX_ROW:,} characters long. Split it, or close its quote."


def csv_values(stream: TextIO, reading: Reading, header: Header) -> Values:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW))
    lines = _decoded_lines(stream, reading)
    head, size = [], 0
    for line in islice(lines, HEADER_SEARCH):
        head.append(line)
        if (size := size + len(line)) > _HEAD:
            break
    sample = [line[:_HEAD] for line in head]
    tables = {separator: _loose_rows(sample, separator) for separator in ",;\t|"}
    found = [(at, s) for s, rows in tables.items() if (at := header.find(rows)) is not None]
    if not found:
        for number, line in enumerate(sample, 1):
            if _JSON_OPENING.match(line):
                raise reading.error(
                    f"line {number}", "other text stands above the JSON. Remove it."
                )
        firsts = [next((row for row in rows if len(row) > 1), []) for rows in tables.values()]
        raise header.missing(firsts if any(firsts) else tables[","][:1], reading)
    header_at, separator = min(found)
    names = tables[separator][header_at]
    padded = all(name.startswith(" ") for name in names[1:]) and not names[0].startswith(" ")
    rows = _rows(chain(head, lines), separator, padded, len(names), reading)
    return table_values(rows, header_at, reading)


def _loose_rows(lines: list[str], separator: str) -> list[list[str]]:
    with suppress(csv.Error):
        return list(csv.reader(lines, delimiter=separator))
    return []


def _rows(
    lines: Iterable[str], separator: str, padded: bool, width: int, reading: Reading
) -> Iterator[tuple[str, list[str]]]:
    """`padded` says that a space follows each separator, as in a file that was typed."""
    where, size, last_line = "line 1", 0, ""

    def measured() -> Iterator[str]:
        nonlocal size, last_line
        for last_line in lines:
            if (size := size + len(last_line)) > MAX_ROW:
                raise reading.error(where, _TOO_LONG)
            yield last_line

    reader = csv.reader(measured(), delimiter=separator, skipinitialspace=padded, strict=True)
    while True:
        where, size = f"line {reader.line_num + 1}", 0
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            # TSV is often written with no quoting, so a cell may just begin with a quotation.
            cells = last_line.rstrip("\r\n").split("\t")
            one_line = size == len(last_line) and last_line.endswith("\n")
            if not (separator == "\t" and one_line and len(cells) == width):
                raise reading.error(
                    where, f"a quote is out of place ({error}). Close it, or double it in a cell."
                ) from None
        yield where, cells


def _decoded_lines(stream: TextIO, reading: Reading) -> Iterator[str]:
    """Read as cp1252 the lines that are not UTF-8, and refuse a file that has both kinds."""
    first_line_of: dict[str, int] = {}
    for number, line in enumerate(iter(lambda: stream.readline(MAX_ROW + 1), ""), 1):
        if len(line) > MAX_ROW:
            raise reading.error(f"line {number}", _TOO_LONG)
        if not line.isascii():
            encoding = "cp1252" if _UNDECODED.search(line) else "UTF-8"
            if not first_line_of and encoding == "cp1252":
                reading.note("files read as cp1252, since they are not UTF-8")
            first_line_of.setdefault(encoding, number)
            if len(first_line_of) > 1:
                raise reading.error(
                    f"line {first_line_of['cp1252']}",
                    f"this is not UTF-8, but line {first_line_of['UTF-8']} is. Save it as UTF-8.",
                )
            if encoding == "cp1252":
                try:
                    line = line.encode(errors="surrogateescape").decode("cp1252")
                except UnicodeDecodeError:
                    fault = "this is neither UTF-8 nor cp1252. Save it as UTF-8."
                    raise reading.error(f"line {number}", fault) from None
        yield line
