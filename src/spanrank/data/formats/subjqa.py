"""SubjQA's CSV: one answer a row, and a marker word for "no answer"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from spanrank.data.formats.columns import column_named, resolve
from spanrank.data.formats.flat import flat_example
from spanrank.data.formats.reading import Located, Record, Row
from spanrank.data.formats.repeats import merged

_MARKER = "ANSWERNOTFOUND"


def matches(row: Row) -> bool:
    return column_named(row, "human_ans_spans") is not None


def read(records: Iterable[Record]) -> Iterator[Located]:
    rows = iter(records)
    first = next(rows)
    return merged(map(_answer_row, chain([first], rows)), first.reading)


def _answer_row(record: Record) -> Located:
    keys = resolve(record, answers="human_ans_spans", answer_start="human_ans_indices")
    # The marker ends every review, so that annotators could select it.
    context = _unmarked(record.text(keys.pop("context")))
    text = _unmarked(record.text(keys.pop("answers", "human_ans_spans")))
    span = record.text(keys.pop("answer_start", "human_ans_indices"), "")  # "(start, end)"
    start = None
    if numbers := re.search(r"(\d{1,18})\D{1,3}(\d{1,18})", span):
        start = int(numbers[1])
        marked = context[start : int(numbers[2])].strip()
        # The answer column was tokenised: it has "good !" where the review has "good!".
        if marked != text and "".join(marked.split()) == "".join(text.split()):
            record.reading.note("answers given the context's spacing")
            text = marked
    unlabelled = flat_example(
        Record({**record.row, "context": context}, record.where, record.reading),
        {**keys, "context": "context"},
    )
    answers = record.place(context, [(text, start)] if text else [])
    return record.where, replace(unlabelled, answers=answers)


def _unmarked(text: str) -> str:
    return text.removesuffix(_MARKER).removesuffix(" ") if text.endswith(_MARKER) else text
