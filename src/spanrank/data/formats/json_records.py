"""Stream the records of JSON Lines, a JSON list or `{"data": [...]}`, one in memory at a time.

The standard decoder does the parsing. Unlike ijson's C back end it takes Natural Questions'
64-bit ids and pandas' NaN, and it does not replace lone surrogates unseen.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from spanrank.data.formats.reading import Reading, Values, quoted
from spanrank.errors import SpanrankError

MAX_RECORD = 200_000_000  # Characters.
_CHUNK = 1 << 16
_LOOK_AHEAD = 1 << 22
_CONTENT = re.compile("[^ \t\r\n\ufeff]")  # Files that were joined keep their BOMs.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)


def json_values(stream: TextIO, reading: Reading) -> Values:
    """Yield each record with its place in the file."""
    cursor = _Cursor(stream, reading)
    first = True
    while opener := cursor.peek():
        where = f"line {cursor.line}"
        if opener == "[":
            yield from _list_items(cursor)
        elif opener == "{" and first:
            yield from _wrapper_or_record(cursor, where)
        else:
            yield where, cursor.value()
        first = False


def _list_items(cursor: "_Cursor") -> Values:
    for number in cursor.members("]"):
        yield f"record {number}", cursor.value()


def _wrapper_or_record(cursor: "_Cursor", where: str) -> Values:
    fields: dict[str, Any] = {}
    wrapper = False
    for _ in cursor.members("}"):
        if cursor.peek() != '"':
            raise cursor.syntax_error("Expecting a name in double quotes")
        key = cursor.value()
        cursor.take(":")
        if key == "data" and cursor.peek() == "[":
            wrapper = True
            names = fields.get("columns")  # pandas' "split" form names them before the rows.
            for place, item in _list_items(cursor):
                if isinstance(names, list) and isinstance(item, list) and len(names) == len(item):
                    item = dict(zip(map(str, names), item, strict=True))
                yield place, item
        elif fields.setdefault(key, value := cursor.value()) != value:
            raise cursor.error(f"the key {quoted(key)} has two different values. Keep one.")
    if not wrapper:
        yield where, fields


class _Cursor:
    """A position in a text stream, with only the text from there on in memory."""

    def __init__(self, stream: TextIO, reading: Reading) -> None:
        self._stream, self._reading = stream, reading
        self._text, self._at = "", 0
        self._longest = 0
        self.line = 1

    def peek(self) -> str:
        """Skip white space and return the next character, or "" at the end."""
        while not (content := _CONTENT.search(self._text, self._at)):
            self._advance(len(self._text))
            if not self._read_more():
                return ""
        self._advance(content.start())
        return content[0]

    def take(self, allowed: str) -> str:
        character = self.peek()
        if not character or character not in allowed:
            raise self.syntax_error(f"Expecting {' or '.join(map(repr, allowed))}")
        self._at += 1
        return character

    def members(self, closer: str) -> Iterator[int]:
        """Step through a list or an object; the caller consumes each member."""
        self.take("[{")
        if self.peek() == closer:
            self.take(closer)
            return
        number = 1
        yield number
        while self.take("," + closer) == ",":
            number += 1
            yield number

    def value(self) -> Any:
        self.peek()
        if len(self._text) - self._at < self._longest:
            self._read_more()  # Cheaper than parsing up to the end of the text and starting over.
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut_off = error.msg.startswith("Unterminated") or self._near_end(error.pos)
                if cut_off and self._read_more():
                    continue
                self._advance(error.pos)
                raise self.syntax_error(error.msg.removesuffix(" starting at")) from None
            except RecursionError:
                raise self.error("the JSON nests hundreds of levels deep. Flatten it.") from None
            except ValueError:
                raise self.error("a number has thousands of digits. Put it in quotes.") from None
            # A number may go on in the next chunk.
            if not (isinstance(value, int | float) and self._near_end(end) and self._read_more()):
                self._longest = min(max(self._longest, end - self._at), _LOOK_AHEAD)
                self._advance(end)
                return value

    def syntax_error(self, fault: str) -> SpanrankError:
        return self.error(f"not valid JSON ({fault}). Repair it, or copy it again if it is cut.")

    def error(self, fault_and_fix: str) -> SpanrankError:
        return self._reading.error(f"line {self.line}", fault_and_fix)

    def _near_end(self, position: int) -> bool:
        return len(self._text) - position < 16  # Longer than any literal or escape.

    def _advance(self, position: int) -> None:
        self.line += self._text.count("\n", self._at, position)
        self._at = position

    def _read_more(self) -> bool:
        held = len(self._text) - self._at
        if held > MAX_RECORD:
            raise self.error(f"a record is over {MAX_RECORD:,} characters long. Split it.")
        # Growing by a factor keeps the repeated parsing of a long record linear.
        wanted = max(_CHUNK, 3 * held, 2 * self._longest)
        more = self._stream.read(min(wanted, MAX_RECORD + 1 - held))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
