"""Examples from a user's file, whatever its form."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

from spanrank.data.example import Example
from spanrank.data.files import StrPath
from spanrank.data.formats import (
    flat,
    haystack,
    label_studio,
    mrqa,
    natural_questions,
    nq_open,
    squad,
    subjqa,
)
from spanrank.data.formats.columns import ADVICE, check_option, has_question_and_context
from spanrank.data.formats.reading import Located, Reading, Record, Row
from spanrank.data.formats.repeats import unique
from spanrank.data.formats.source import file_records
from spanrank.data.formats.table import Header


class Layout(Protocol):
    """A module that knows a format by its first record, and reads all its records."""

    def matches(self, row: Row) -> bool: ...

    def read(self, records: Iterable[Record]) -> Iterator[Located]: ...


# The first that matches is used.
LAYOUTS: tuple[Layout, ...] = (
    natural_questions,
    nq_open,
    mrqa,
    squad,
    label_studio,
    subjqa,
    haystack,
    flat,
)


def read_examples(
    path: StrPath, *, columns: Mapping[str, str] | None = None, notes: Counter[str] | None = None
) -> Iterator[Example]:
    """Yield a file's examples in its order, and count in `notes` what was repaired or left out.

    `columns` maps id, question, context, answers, answer_start and title to the file's own names.
    The file is read as the iterator advances: errors arise then, and `notes` is whole at the end.
    """
    reading = Reading(str(path), columns or {}, Counter() if notes is None else notes)
    header = Header(lambda names: has_question_and_context(names, reading.columns), ADVICE)
    return _examples(file_records(Path(path), reading, header), reading)


def examples_from_rows(
    rows: Iterable[Mapping[str, Any]],
    *,
    name: str,
    columns: Mapping[str, str] | None = None,
    notes: Counter[str] | None = None,
) -> Iterator[Example]:
    """Like `read_examples`, for rows such as a `datasets.Dataset`'s. Errors cite `name`."""
    reading = Reading(name, columns or {}, Counter() if notes is None else notes)
    numbered = ((f"row {number}", row) for number, row in enumerate(rows, 1))
    return _examples(reading.records(numbered), reading)


def _examples(records: Iterator[Record], reading: Reading) -> Iterator[Example]:
    check_option(reading)
    first = next(records, None)
    if first is None:
        raise reading.error("", "there are no questions in it. Check that it is the right one.")
    layout = next(layout for layout in LAYOUTS if layout.matches(first.row))
    yield from unique(layout.read(chain([first], records)), reading)
