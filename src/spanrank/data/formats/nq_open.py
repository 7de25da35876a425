"""Open Natural Questions with the gold paragraph, as published by Liu et al. 2023."""

from collections.abc import Iterable, Iterator

from spanrank.data.example import Answer, Example
from spanrank.data.formats.reading import Located, Record, Row


def matches(row: Row) -> bool:
    return "nq_annotated_gold" in row


def read(records: Iterable[Record]) -> Iterator[Located]:
    for number, record in enumerate(records):
        gold = record.child("nq_annotated_gold")
        context = gold.text("long_answer")
        texts = [record.as_text("answers", answer) for answer in record.items("answers")]
        # The list also holds answers that annotators marked in other paragraphs of the page.
        found = [text for text in texts if text.strip() and text in context]
        record.reading.note(
            "answers from outside the gold paragraph skipped", len(texts) - len(found)
        )
        if not found:
            record.reading.note("questions dropped: no answer is in the gold paragraph")
            continue
        yield (
            record.where,
            Example(
                id=f"nq-oracle-{number:04d}",
                question=record.text("question"),
                context=context,
                answers=tuple(Answer(text, context.index(text)) for text in found),
                title=gold.text("title", ""),
            ),
        )
