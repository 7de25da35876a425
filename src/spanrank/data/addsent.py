"""Jia & Liang's AddSent: which rows are attacked, and where their distractor stands."""

from collections.abc import Sequence
from dataclasses import replace
from os.path import commonprefix
from typing import Literal

from spanrank.data.example import Edit, Example
from spanrank.data.sentences import sentence_spans, strip_span
from spanrank.errors import SpanrankError


def mark_attacked_rows(examples: Sequence[Example], name: str) -> list[Example]:
    """Link each attacked row to its question (the id before the first hyphen), a control row."""
    by_id = {example.id: example for example in examples}
    marked = []
    for example in examples:
        source = by_id.get(example.id.partition("-")[0])
        if source is None:
            raise SpanrankError(
                f'{name}: the row "{example.id}" has no unattacked twin, whose id would be the '
                "part before the first hyphen. If this is not AddSent, remove `addsent: true`."
            )
        if source is example:
            marked.append(replace(example, split="control"))
            continue
        shared = len(commonprefix([source.context, example.context]))  # noqa: RUF071
        start, end = strip_span(example.context, shared, len(example.context))
        marked.append(
            replace(
                example,
                attack="addsent",
                source_id=source.id,
                source_passage=source.passage,
                edits=(Edit("inserted", "context", start, end),),
            )
        )
    return marked


def move_distractor(example: Example, to: Literal["front", "middle"]) -> Example:
    """Move the appended sentence. The middle is the boundary nearest it that cuts no answer."""
    (edit,) = example.edits
    passage, distractor = example.context[: edit.start].rstrip(), example.context[edit.start :]
    golds = [(a.start, a.start + len(a.text)) for a in example.answers or () if a.start is not None]
    boundaries = [
        start
        for start, _ in sentence_spans(passage)[1:]
        if not any(low < start < high for low, high in golds)
    ]
    at = 0 if to == "front" else min(boundaries, key=lambda b: abs(2 * b - len(passage)), default=0)
    answers = tuple(
        replace(a, start=a.start + len(distractor) + 1)
        if a.start is not None and a.start >= at
        else a
        for a in example.answers or ()
    )
    return replace(
        example,
        id=f"{example.id}-{to}",
        context=f"{passage[:at]}{distractor} {passage[at:]}",
        answers=answers,
        edits=(Edit("inserted", "context", at, at + edit.end - edit.start),),
    )
