"""Stream the first sheet of a workbook that has a known header."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

import openpyxl
from openpyxl.utils.escape import unescape

from spanrank.data.formats.reading import Reading, Values
from spanrank.data.formats.table import HEADER_SEARCH, Header, table_values
from spanrank.errors import SpanrankError

_EXCEL_ROWS = 1_048_576
_EXCEL_CELL = 32_767


def xlsx_values(file: BinaryIO, reading: Reading, header: Header, *, max_bytes: int) -> Values:
    try:
        with zipfile.ZipFile(file) as archive:
            if "[Content_Types].xml" not in archive.namelist():
                raise reading.error("", "this is a zip archive, not an .xlsx workbook. Unpack it.")
            if sum(member.file_size for member in archive.infolist()) > max_bytes:
                raise reading.error("", f"it unpacks to over {max_bytes:,} bytes. Save it as CSV.")
        yield from _workbook_values(file, reading, header)
    except SpanrankError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        fault = f"the workbook is cut or damaged ({str(error)[:100]})"
        raise reading.error("", f"{fault}. Save it again.") from None


def _workbook_values(file: BinaryIO, reading: Reading, header: Header) -> Values:
    with warnings.catch_warnings(action="ignore"):  # They are about styles.
        results = openpyxl.load_workbook(file, read_only=True, data_only=True)
        formulas = openpyxl.load_workbook(file, read_only=True)
    seen: list[list[str]] = []
    for sheet in results.worksheets:
        rows = _rows(sheet, formulas[sheet.title], reading)
        head = list(islice(rows, HEADER_SEARCH))
        if (header_at := header.find(cells for _, cells in head)) is not None:
            reading.note("other sheets skipped", len(results.worksheets) - 1)
            width = len(head[header_at][1])
            # A workbook does not store the empty cells at the end of a row.
            full = ((at, cells + [""] * (width - len(cells))) for at, cells in chain(head, rows))
            yield from table_values(full, header_at, reading)
            return
        seen += [cells for _, cells in head]
    raise header.missing(seen, reading)


def _rows(results: Any, formulas: Any, reading: Reading) -> Iterator[tuple[str, list[str]]]:
    results.reset_dimensions()  # Some writers state a wrong size.
    formulas.reset_dimensions()
    for number, pair in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
        if number > _EXCEL_ROWS:
            raise reading.error("", f"a sheet has over {_EXCEL_ROWS:,} rows. Save it as CSV.")
        yield f"row {number}", [_text(*cell, reading) for cell in zip(*pair, strict=True)]


def _text(cell: Any, formula: Any, reading: Reading) -> str:
    """Return a cell as its author most likely typed it."""
    value = cell.value
    if value is None:
        # A program that writes the text "=1+1" leaves a formula that was never worked out.
        never_run = isinstance(formula.value, str) and cell.data_type != "str"
        return formula.value if never_run else ""
    if isinstance(value, str):
        reading.note("cells at Excel's length limit, perhaps cut", int(len(value) == _EXCEL_CELL))
        return unescape(value)  # Excel stores a carriage return as _x000D_.
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        reading.note("date cells read as ISO dates")
        midnight = isinstance(value, datetime.datetime) and value.time() == datetime.time()
        return str(value.date() if midnight else value)
    shape = re.fullmatch(r"(#,##)?(0+)(?:\.(0+))?(%?)", cell.number_format or "")
    if not shape:
        return str(int(value) if value == int(value) else value)
    thousands, digits, decimals, percent = shape.groups("")
    layout = f"0{len(digits)}{',' if thousands else ''}.{len(decimals)}{percent or 'f'}"
    return format(value, layout)
