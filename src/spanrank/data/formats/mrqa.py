"""MRQA 2019: a header line, then one passage a line."""

from collections.abc import Iterable, Iterator

from spanrank.data.example import Answer, Example
from spanrank.data.formats.reading import Located, Record, Row


def matches(row: Row) -> bool:
    qas = row.get("qas")
    first = qas[0] if isinstance(qas, list) and qas else None
    return _is_header(row) or (isinstance(first, dict) and "qid" in first)


def read(records: Iterable[Record]) -> Iterator[Located]:
    for passage in records:
        if _is_header(passage.row):  # Files that were joined have several.
            continue
        context = passage.text("context")
        for qa in passage.children("qas", "question"):
            yield (
                qa.where,
                Example(
                    id=qa.id("qid", "id"),
                    question=qa.text("question"),
                    context=context,
                    answers=_answers(qa, context),
                ),
            )


def _is_header(row: Row) -> bool:
    return row.keys() == {"header"}


def _answers(qa: Record, context: str) -> tuple[Answer, ...] | None:
    """Return each accepted text once, as MRQA's scorer has them; those with a span come first."""
    if qa.row.get("answers") is None and qa.row.get("detected_answers") is None:
        return None
    claims: dict[str, int | None] = {}
    for detected in qa.children("detected_answers"):
        text, start = _choose_span(detected, context)
        claims.setdefault(text, start)
    known = {text.lower() for text in claims}
    for accepted in qa.items("answers"):
        if (text := qa.as_text("answers", accepted)).lower() not in known:
            claims.setdefault(text, None)
    return qa.place(context, claims.items())


def _choose_span(detected: Record, context: str) -> tuple[str, int | None]:
    text = detected.text("text")
    spans = []
    for span in detected.items("char_spans"):
        if not isinstance(span, list) or len(span) != 2:
            raise detected.error('"char_spans" must hold [start, end] pairs. Check its layout.')
        start, last = (max(detected.as_offset("char_spans", n) or 0, 0) for n in span)
        spans.append((context[start : last + 1], start))  # MRQA's ends are inclusive.
    for span in spans:
        if span[0] == text:
            return span
    for span in spans:
        if span[0].lower() == text.lower():  # Scoring ignores case, so no score changes.
            detected.reading.note("answers given the context's upper and lower case")
            return span
    return text, spans[0][1] if spans else None
