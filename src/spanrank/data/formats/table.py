"""Rows of cells under a header: what CSV and xlsx share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from spanrank.data.formats.reading import Reading, Values, quoted
from spanrank.errors import SpanrankError

HEADER_SEARCH = 100  # Rows.


class CellRow(dict[str, str]):
    """A row of a table, as opposed to a JSON object. A short row lacks its last keys."""


@dataclass(frozen=True)
class Header:
    """How to know the header row, and what to advise when there is none."""

    matches: Callable[[Sequence[str]], bool]
    advice: str

    def find(self, rows: Iterable[Sequence[str]]) -> int | None:
        return next((index for index, cells in enumerate(rows) if self.matches(cells)), None)

    def missing(self, rows: Sequence[Sequence[str]], reading: Reading) -> SpanrankError:
        widest = max(rows, key=lambda cells: sum(map(bool, cells)), default=())
        return reading.error("", f"no known header; found {listed(widest)}. {self.advice}")


def table_values(rows: Iterable[tuple[str, list[str]]], header_at: int, reading: Reading) -> Values:
    """Yield the rows below the header as objects. Every cell stays text."""
    header: list[str] = []
    for index, (where, cells) in enumerate(rows):
        if not any(cell.strip() for cell in cells):
            reading.note("empty rows skipped")
        elif index < header_at:
            reading.note("rows above the header skipped")
        elif index == header_at:
            header = cells
            names = _distinct(header)
        elif [cell.lstrip("\ufeff") for cell in cells] == header:
            reading.note("repeated header rows skipped")
        elif any(cell.strip() for cell in cells[len(header) :]):
            raise reading.error(
                where,
                f"{len(cells)} cells stand under a header of {len(header)}. "
                "Put text that holds the separator in double quotes, or name every column.",
            )
        else:
            reading.note("rows with fewer cells than the header", int(len(cells) < len(header)))
            yield where, CellRow(zip(names, cells, strict=False))


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(quoted(name) for name in names[:12]) or "nothing"
    return f"{shown} and {len(names) - 12} more" if len(names) > 12 else shown


def _distinct(header: Sequence[str]) -> list[str]:
    """Keep columns of one name apart, so that a layout that needs the name sees both."""
    seen: set[str] = set()
    names = []
    for name in header:
        names.append(f"{name} " if name in seen else name)
        seen.add(name)
    return names
