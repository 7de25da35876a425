"""Nested SQuAD 1.1 and 2.0, Haystack's export of it, and simpletransformers' bare paragraphs."""

from collections.abc import Iterable, Iterator

from spanrank.data.example import Example
from spanrank.data.formats.haystack import SharedQuestions
from spanrank.data.formats.labels import gold_answers
from spanrank.data.formats.provenance import read_provenance
from spanrank.data.formats.reading import Located, Record, Row
from spanrank.data.formats.repeats import merged

_KEYS = {"answers": "answers", "is_impossible": "is_impossible"}


def matches(row: Row) -> bool:
    return "paragraphs" in row or "qas" in row


def read(records: Iterable[Record]) -> Iterator[Located]:
    shared = SharedQuestions()
    for article in records:
        nested = "paragraphs" in article.row
        title = article.text("title", "")
        for paragraph in article.children("paragraphs", "paragraph") if nested else [article]:
            for where, example in merged(_questions(paragraph, title), paragraph.reading):
                yield where, shared.distinct(example, paragraph)


def _questions(paragraph: Record, title: str) -> Iterator[Located]:
    if "qas" not in paragraph.row:
        raise paragraph.error('"qas" is missing. Add the list of questions.')
    context = paragraph.text("context")
    for qa in paragraph.children("qas", "question"):
        example = Example(
            id=qa.id("id", "qid"),
            question=qa.text("question"),
            context=context,
            answers=gold_answers(qa, context, _KEYS),
            title=title,
            **read_provenance(qa),
        )
        yield qa.where, example
