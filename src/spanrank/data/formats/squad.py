"""Nested SQuAD 1.1 and 2.0, and simpletransformers' bare list of its paragraphs."""

from collections.abc import Iterable, Iterator

from spanrank.data.example import Example
from spanrank.data.formats.reading import Located, Record, Row


def matches(row: Row) -> bool:
    return "paragraphs" in row or "qas" in row


def read(records: Iterable[Record]) -> Iterator[Located]:
    for article in records:
        nested = "paragraphs" in article.row
        for paragraph in article.children("paragraphs", "paragraph") if nested else [article]:
            context = paragraph.text("context")
            for qa in paragraph.children("qas", "question"):
                claims = [
                    (a.text("text"), a.offset("answer_start")) for a in qa.children("answers")
                ]
                yield (
                    qa.where,
                    Example(
                        id=qa.id("id"),
                        question=qa.text("question"),
                        context=context,
                        answers=None
                        if qa.row.get("answers") is None
                        else qa.place(context, claims),
                        title=article.text("title", ""),
                    ),
                )
