"""What every layout shares: records, checked fields, answer offsets and the notes."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from spanrank.data.example import Answer, Example
from spanrank.errors import SpanrankError

MOVED = "answer offsets moved to the nearest occurrence"
NOT_IN_CONTEXT = "answers not in their context"
_GROUPED = re.compile(r"\d{1,3}(?:[.,'\s]\d{3})+")

Row = Mapping[str, Any]
Claim = tuple[str, int | None]  # An answer's text, and the offset that the file gives for it.
Located = tuple[str, Example]  # The place for messages, such as "line 7", and what stands there.
Values = Iterator[tuple[str, Any]]  # What a container yields: places and parsed records.


@dataclass
class Reading:
    """One pass over one source."""

    name: str
    columns: Mapping[str, str] = field(default_factory=dict)
    notes: Counter[str] = field(default_factory=Counter)
    questions: int = 0

    def error(self, where: str, fault_and_fix: str) -> SpanrankError:
        place = f"{self.name}, {where}" if where else self.name
        return SpanrankError(f"{place}: {' '.join(fault_and_fix.split())}")

    def records(self, values: Iterable[tuple[str, object]]) -> Iterator["Record"]:
        for where, value in values:
            if not isinstance(value, Mapping):
                raise self.error(where, "this is not an object with named fields. Make it one.")
            yield Record(value, where, self)

    def note(self, phrase: str, count: int = 1) -> None:
        if count:
            self.notes[phrase] += count


@dataclass(frozen=True, slots=True)
class Record:
    """One object of the source. Its getters refuse a missing field or one of the wrong type."""

    row: Row
    where: str
    reading: Reading

    def error(self, fault_and_fix: str) -> SpanrankError:
        return self.reading.error(self.where, fault_and_fix)

    def text(self, key: str, default: str | None = None) -> str:
        """Return a field as text; null is empty. Without a default, the field must exist."""
        if key not in self.row and default is None:
            raise self.error(f'"{key}" is missing. Add it.')
        return self.as_text(key, self.row.get(key)) or default or ""

    def as_text(self, key: str, value: object) -> str:
        if (value := plain(value)) is None:
            return ""
        if isinstance(value, float) and value.is_integer():
            value = int(value)  # pandas turns a column of integers with a gap into floats.
        if not isinstance(value, str | int | float):
            raise self.error(f'"{key}" holds a {type(value).__name__}. Make it text.')
        text = str(value)
        if not text.isascii():
            try:
                text.encode()
            except UnicodeEncodeError as error:
                raise self.error(
                    f'"{key}" has a lone surrogate, U+{ord(text[error.start]):04X}, at offset '
                    f"{error.start}. It is half of a character: restore the rest or remove it."
                ) from None
        return text

    def as_offset(self, key: str, value: object) -> int | None:
        text = self.as_text(key, value).strip()
        if text.lower() in ("", "nan", "none", "null", "na", "n/a"):
            return None
        # No offset has a fraction, so 1,200 and 1.200 both mean 1200.
        digits = re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text.replace(",", ".")
        with suppress(ValueError):
            if (number := float(digits)).is_integer() and abs(number) < 1e15:
                return int(number)
        raise self.error(f'"{key}" is {quoted(text)}. Make it a whole number, or empty.')

    def offset(self, key: str) -> int | None:
        return self.as_offset(key, self.row.get(key))

    def flag(self, key: str) -> bool:
        word = self.text(key, "").strip().lower()
        if word not in ("true", "1", "yes", "false", "0", "no", ""):
            raise self.error(f'"{key}" is {quoted(word)}. Make it true or false.')
        return word in ("true", "1", "yes")

    def items(self, key: str) -> Sequence[Any]:
        """Return a list field; a missing or null one is empty."""
        value = plain(self.row.get(key))
        if value is not None and not isinstance(value, list | tuple):
            raise self.error(f'"{key}" holds a {type(value).__name__}. Make it a list.')
        return value or ()

    def child(self, key: str) -> "Record":
        return self.as_child(key, self.row.get(key), self.where)

    def as_child(self, key: str, value: object, where: str) -> "Record":
        if not isinstance(value, Mapping):
            raise self.error(f'"{key}" lacks an object where one belongs. Check its layout.')
        return Record(value, where, self.reading)

    def children(self, key: str, unit: str = "") -> Iterator["Record"]:
        for number, value in enumerate(self.items(key), 1):
            yield self.as_child(
                key, value, f"{self.where}, {unit} {number}" if unit else self.where
            )

    def id(self, *keys: str) -> str:
        """Return the first of these fields that is filled, or else the question's number."""
        self.reading.questions += 1
        for key in keys:
            if given := self.text(key, "").strip():
                return given
        self.reading.note("questions without an id, numbered by row")
        return f"row-{self.reading.questions}"

    def place(self, context: str, claims: Iterable[Claim]) -> tuple[Answer, ...]:
        """Turn (text, claimed offset) pairs into answers whose offsets point at their text."""
        answers = []
        for text, claimed in claims:
            if not text.strip():
                self.reading.note("blank answers skipped")
                continue
            start = nearest_occurrence(context, text, claimed or 0)
            if start is None:
                self.reading.note(NOT_IN_CONTEXT)
            elif start != claimed:
                self.reading.note(MOVED)
            answers.append(Answer(text, start))
        return tuple(answers)


def plain(value: Any) -> Any:
    """Turn NumPy's arrays and scalars into Python's, and pandas' NaN into None."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    return None if isinstance(value, float) and math.isnan(value) else value


def nearest_occurrence(context: str, text: str, offset: int) -> int | None:
    """Return the start of the occurrence of `text` closest to `offset`; ties go to the earlier."""
    offset = max(offset, 0)
    if context.startswith(text, offset):
        return offset
    around = context.rfind(text, 0, offset + len(text)), context.find(text, offset)
    return min((s for s in around if s >= 0), key=lambda s: abs(s - offset), default=None)


def quoted(text: str) -> str:
    """Shorten a user's text for a one-line message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'
