"""Label Studio's exports of span annotations: full JSON, JSON-MIN and CSV."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from spanrank.data.formats.columns import column_named, resolve
from spanrank.data.formats.flat import flat_example
from spanrank.data.formats.printout import parse_printout
from spanrank.data.formats.reading import Claim, Located, Record, Row


def matches(row: Row) -> bool:
    is_short_form = all(column_named(row, n) for n in ("annotation_id", "annotator", "lead_time"))
    return isinstance(row.get("data"), Mapping) or is_short_form


def read(records: Iterable[Record]) -> Iterator[Located]:
    for task in records:
        full = "data" in task.row
        data = task.child("data") if full else task
        keys = resolve(data)
        if full and "id" not in keys:
            data = replace(data, row={**data.row, "id": task.row.get("id")})
            keys["id"] = "id"
        spans = _task_spans(task) if full else _row_spans(task, keys)
        example = flat_example(data, {f: key for f, key in keys.items() if f != "answers"})
        if spans is None:
            task.reading.note("tasks cancelled or not annotated, read as unlabelled")
        else:
            claims = [_claim(span, example.context) for span in spans]
            example = replace(example, answers=task.place(example.context, claims))
        yield task.where, example


def _task_spans(task: Record) -> list[Record] | None:
    key = "completions" if "completions" in task.row else "annotations"  # The older name.
    done = [a for a in task.children(key) if not (a.flag("was_cancelled") or a.flag("skipped"))]
    results = [result for annotation in done for result in annotation.children("result")]
    spans = [result.child("value") for result in results if _is_span(result.row.get("value"))]
    task.reading.note("annotation results skipped: not a span", len(results) - len(spans))
    return spans if done else None


def _row_spans(row: Record, keys: Mapping[str, str]) -> list[Record] | None:
    """The short forms name the column of spans after the project's own labelling control."""
    spans = []
    for key, cell in row.row.items():
        if key not in (keys["question"], keys["context"]):
            value = parse_printout(cell) if isinstance(cell, str) else cell
            if isinstance(value, list):
                spans += [row.as_child(key, item, row.where) for item in value if _is_span(item)]
    annotated = row.text(column_named(row.row, "annotation_id") or "annotation_id", "")
    return spans if spans or annotated else None


def _is_span(value: object) -> bool:
    return isinstance(value, Mapping) and "start" in value and "end" in value


def _claim(span: Record, context: str) -> Claim:
    start, end = (max(span.offset(key) or 0, 0) for key in ("start", "end"))
    text = span.text("text", "")
    if text and context.startswith(text, start):
        return text, start
    # A browser counts an emoji as two units.
    units = context.encode("utf-16-le")
    if not text:
        if units[: 2 * end] != context[:end].encode("utf-16-le"):
            raise span.error(
                'a span has no "text", and its offsets could count characters or UTF-16 units. '
                'Export it with saveTextResult="yes".'
            )
        if not context[start:end]:
            raise span.error('a span has no "text" and lies outside its context. Check the export.')
        return context[start:end], start
    converted = len(units[: 2 * start].decode("utf-16-le", "ignore"))
    if context.startswith(text, converted):
        span.reading.note("answer offsets converted from UTF-16 units")
        return text, converted
    return text, start
