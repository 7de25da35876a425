"""Natural Questions as SQuAD 2.0, by the rules of Sen & Saffari 2020.

Reads the original form, the simplified one, and Hugging Face's layout of the original.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from urllib.parse import unquote

from spanrank.data.example import Answer, Example
from spanrank.data.formats.nq_page import HtmlPage, Page, TokenPage
from spanrank.data.formats.reading import Located, Record, Row, nearest_occurrence

Span = tuple[int, int]


def matches(row: Row) -> bool:
    raw = "question_text" in row and not row.keys().isdisjoint(
        ("document_html", "document_tokens", "document_text")
    )
    return raw or all(isinstance(row.get(key), Mapping) for key in ("document", "question"))


def read(records: Iterable[Record]) -> Iterator[Located]:
    for record in records:
        try:
            example = _example(_from_hugging_face(record) if "document" in record.row else record)
        except ValueError:  # A span that cuts a character, or an absurd character reference.
            raise record.error("a span's HTML cannot be decoded. Copy the file again.") from None
        if example:
            yield record.where, example


def _example(record: Record) -> Example | None:
    example_id, note = record.id("example_id"), record.reading.note
    annotations = list(record.children("annotations"))
    if not annotations:
        note("questions dropped: no annotations")
        return None
    needed = 1 if len(annotations) == 1 else 2  # Train has one annotator, dev has five.
    long_answers = [annotation.child("long_answer") for annotation in annotations]
    page = _page(record, in_bytes="start_byte" in long_answers[0].row)
    votes = Counter(span for answer in long_answers if (span := _span(answer, page)))
    if votes.total() < needed:
        note("questions dropped: no long answer")
        return None
    paragraph = min(votes, key=lambda span: (-votes[span], span))
    if not page.is_paragraph(paragraph[0]):
        note("questions dropped: the long answer is not a paragraph")
        return None

    context = page.text(*paragraph)
    marked = [spans for annotation in annotations if (spans := _short_spans(annotation, page))]
    answers: tuple[Answer, ...] = ()
    if len(marked) >= needed:
        answers = tuple(filter(None, (_answer(s, page, paragraph, context) for s in marked)))
        note("short answers skipped: not verbatim in the paragraph", len(marked) - len(answers))
    if not answers:
        reason = "too few short answers" if len(marked) < needed else "no verbatim short answer"
        note(f"questions kept as unanswerable: {reason}")
    return Example(
        id=example_id,
        question=record.text("question_text"),
        context=context,
        answers=answers,
        title=record.text("document_title", "") or _title_in(record.text("document_url", "")),
    )


def _page(record: Record, *, in_bytes: bool) -> Page:
    if in_bytes and (markup := record.text("document_html", "")):
        return HtmlPage(markup.encode())
    if "document_tokens" in record.row:
        return TokenPage([token.text("token") for token in record.children("document_tokens")])
    return TokenPage(record.text("document_text").split(" "))


def _span(answer: Record, page: Page) -> Span | None:
    start, end = answer.offset(f"start_{page.unit}"), answer.offset(f"end_{page.unit}")
    if start == -1:
        return None
    if start is None or end is None or not 0 <= start < end <= len(page.content):
        raise answer.error(
            f"an answer's {page.unit}s, {start} to {end}, are not within the page's "
            f"{len(page.content)}. Copy the file again."
        )
    return start, end


def _short_spans(annotation: Record, page: Page) -> list[Span]:
    return [
        span for answer in annotation.children("short_answers") if (span := _span(answer, page))
    ]


def _answer(spans: list[Span], page: Page, paragraph: Span, context: str) -> Answer | None:
    text = page.comma.join(page.text(*span) for span in spans)
    # Where the text repeats, take the occurrence that the annotator marked.
    inside = paragraph[0] <= spans[0][0] < paragraph[1]
    offset = len(page.text(paragraph[0], spans[0][0])) if inside else 0
    start = nearest_occurrence(context, text, offset) if text.strip() else None
    return None if start is None else Answer(text, start)


def _title_in(url: str) -> str:
    """The simplified form has no title, but its address is …?title=A_b&amp;oldid=1."""
    _, found, query = url.partition("title=")
    name = query.partition("&")[0] if found else url.rpartition("/")[2]
    return unquote(name).replace("_", " ")


def _from_hugging_face(record: Record) -> Record:
    document = record.child("document")
    row = {
        "example_id": record.row.get("id"),
        "question_text": record.child("question").text("text"),
        "document_title": document.row.get("title"),
        "document_url": document.row.get("url"),
        "document_html": document.row.get("html"),
        "annotations": [
            {**annotation.row, "short_answers": [a.row for a in _rows(annotation, "short_answers")]}
            for annotation in _rows(record, "annotations")
        ],
    }
    if not row["document_html"]:  # Some copies drop it to save space.
        row["document_tokens"] = [token.row for token in _rows(document, "tokens")]
    return replace(record, row=row)


def _rows(record: Record, key: str) -> list[Record]:
    """`datasets` stores a list of objects as an object of lists."""
    if not isinstance(record.row.get(key), Mapping):
        return list(record.children(key))
    table = record.child(key)
    columns = [table.items(name) for name in table.row]
    if len(set(map(len, columns))) > 1:
        raise record.error(f'the lists in "{key}" differ in length. Copy the data again.')
    cells = zip(*columns, strict=True)
    return [replace(record, row=dict(zip(table.row, row, strict=True))) for row in cells]
