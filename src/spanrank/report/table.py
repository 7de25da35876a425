"""A table, before it takes a form."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Row = Mapping[str, Any]


class Gain(NamedTuple):
    """A difference, with its 95% interval where it has one."""

    value: float
    low: float | None = None
    high: float | None = None


class Fraction(float):
    """A figure from 0 to 1, shown to three places; a percentage is shown to one."""


@dataclass(frozen=True, kw_only=True)
class Table:
    """`overview` is a short digest that stands above `rows` in every form but CSV."""

    title: str
    caption: str
    rows: Sequence[Row]
    overview: Sequence[Row] = ()
    notes: Sequence[str] = ()

    @property
    def grids(self) -> list["Grid"]:
        return [Grid.of(rows) for rows in (self.overview, self.rows) if rows]


class Grid(NamedTuple):
    """Rows as text, for people to read."""

    header: list[str]
    is_number: list[bool]
    cells: list[list[str]]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Grid":
        header = columns_of(rows)
        if len({row.get("reader") for row in rows}) == 1 and "reader" in header:
            header.remove("reader")  # The notes name it.
        is_number = [not any(isinstance(row.get(name), str) for row in rows) for name in header]
        return cls(header, is_number, [[show(row.get(name)) for name in header] for row in rows])


def columns_of(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def show(value: Any) -> str:
    match value:
        case None:
            return "–"
        case Gain(number, float(low), float(high)):
            return f"{number:+z.1f} [{low:z.1f}, {high:z.1f}]"
        case Gain(number):
            return f"{number:+z.1f}"
        case Fraction():
            return f"{value:.3f}"
        case float():
            return f"{value:z.1f}"
        case int():
            return f"{value:,}"
    return str(value)


def pivot(rows: Iterable[Row], keys: Sequence[str], across: str, value: str) -> list[Row]:
    """Return one row for each combination of `keys`, with one column for each value of `across`."""
    wide: dict[tuple[Any, ...], dict[str, Any]] = {}
    for row in rows:
        labels = {key: row[key] for key in keys}
        # A user's data set may be called "method".
        column = f"{row[across]} (set)" if row[across] in labels else row[across]
        wide.setdefault(tuple(labels.values()), labels)[column] = row[value]
    return list(wide.values())
