"""The table that Haystack's annotation tool exports: one answer a row, in `text`.

Its JSON export is nested SQuAD.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from spanrank.data.example import Example
from spanrank.data.formats.columns import column_named, resolve
from spanrank.data.formats.flat import flat_example
from spanrank.data.formats.reading import Located, Record, Row
from spanrank.data.formats.repeats import merged


def matches(row: Row) -> bool:
    names = ("text", "context", "answer_start")
    has_answers = any(column_named(row, name) for name in ("answers", "answer", "answer_text"))
    return all(column_named(row, name) for name in names) and not has_answers


def read(records: Iterable[Record]) -> Iterator[Located]:
    rows = iter(records)
    first = next(rows)
    return merged(_answer_rows(chain([first], rows)), first.reading)


class SharedQuestions:
    """The tool can put one question, with one id, to every document. Tell those uses apart."""

    def __init__(self) -> None:
        self._first_use: dict[str, tuple[int, str]] = {}

    def distinct(self, example: Example, document: Record) -> Example:
        key = column_named(document.row, "document_id")
        if not key or not (document_id := document.text(key)):
            return example
        use = hash(example.question), document_id
        question, first_document = self._first_use.setdefault(example.id, use)
        if question != use[0] or first_document == document_id:
            return example
        document.reading.note('ids that several documents share, extended with "@document_id"')
        return replace(example, id=f"{example.id}@{document_id}")


def _answer_rows(records: Iterable[Record]) -> Iterator[Located]:
    shared = SharedQuestions()
    made_ids: dict[tuple[str, str], str] = {}
    for record in records:
        keys = resolve(record, answers="text")
        example = flat_example(record, keys)
        if "id" not in keys:
            made_id = made_ids.setdefault((example.question, example.context), example.id)
            example = replace(example, id=made_id)
        yield record.where, shared.distinct(example, record)
