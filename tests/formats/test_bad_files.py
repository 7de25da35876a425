import copy
import gzip
import json
import random
from functools import partial

import pytest
from formats import nq_samples as nq
from formats.samples import FORMS, lines, nested, read, rows
from hypothesis import given, settings
from hypothesis import strategies as st

from spanrank.data.formats import csv_records, json_records, source
from spanrank.data.formats.predictions import read_predictions
from spanrank.data.formats.read import examples_from_rows, read_examples
from spanrank.errors import SpanrankError

HEADER = b"question,context\n"
BAD = {
    "no questions": b"",
    "gzip is cut": gzip.compress(FORMS["lines"])[:-9],
    "not a data file": random.Random(0).randbytes(5000),
    "old or encrypted Office": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "no known header": b"<html><body>404</body></html>",
    "line 1: not valid JSON": FORMS["nested"][:-20],
    "line 7: not valid JSON": FORMS["lines"] + b"{oops}\n",
    "line 2: other text stands above": b"```json\n" + FORMS["lines"],
    "line 2: the row ends before": HEADER + b"Q?\n",
    "hundreds of levels": b"[" * 200_000,
    "thousands of digits": b'{"id": ' + b"9" * 9000 + b"}",
    "record 1: this is not an object": b"[1, 2]",
    'line 1: "question" is missing': b'{"q1": "an answer"}',
    '"context" holds a list': b'{"question": "Q?", "context": ["a", "b"]}',
    '"context" has a lone surrogate, U.D83D, at offset 2': rb'{"question":"","context":"a \ud83d"}',
    'paragraph 1: "qas" is missing': b'{"paragraphs": [{"context": "C."}]}',
    "not valid UTF-8": b'{"question": "caf\xe9?"}',
    "line 3: this is not UTF-8, but line 2 is": HEADER + b"Q?,caf\xc3\xa9\nQ?,caf\xe9\n",
    "line 2: 3 cells": HEADER + b"Q?,Ann, then Bo.\n",
    "line 2: a quote is out of place": HEADER + b'Q?,"open\nQ?,C.\n',
    "two columns could be question": b"question,context,question\na,b,c\n",
    "broken list": b"question,context,answers\nQ?,C.,['a' ... 'z']\n",
    '"answer_start" is "ten"': b"question,context,answer,answer_start\nQ?,C.,C,ten\n",
    "data is cut or damaged": FORMS["parquet"][:-30],
    "workbook is cut or damaged": FORMS["xlsx"][:-30],
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_in_one_line_that_names_it(tmp_path, fault):
    with pytest.raises(SpanrankError, match=fault) as refusal:
        read(tmp_path, BAD[fault])
    assert str(refusal.value).startswith(str(tmp_path / "data"))
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(("name", "fault"), [("absent", "No such file"), ("", "save_to_disk")])
def test_a_wrong_path_is_refused(tmp_path, name, fault):
    with pytest.raises(SpanrankError, match=fault):
        list(read_examples(tmp_path / name))


@pytest.mark.parametrize(
    ("module", "limit", "content"),
    [
        (json_records, "MAX_RECORD", b'{"context": "' + b"a" * 9000),
        (csv_records, "MAX_ROW", HEADER + b"a" * 9000),
        (csv_records, "MAX_ROW", HEADER + b'Q?,"' + b"a\n" * 9000),
        (source, "MAX_UNPACKED", FORMS["xlsx"]),
        (source, "MAX_UNPACKED", gzip.compress(FORMS["parquet"])),
    ],
    ids=["json", "csv line", "csv cell", "xlsx", "gzipped parquet"],
)
def test_size_limits_are_enforced(tmp_path, monkeypatch, module, limit, content):
    monkeypatch.setattr(module, limit, 1000)
    with pytest.raises(SpanrankError, match="over"):
        read(tmp_path, content)


def survives(reader):
    try:
        result = list(reader())
    except SpanrankError as error:
        assert "\n" not in str(error)
        return []
    return result


def assert_sound(examples):
    for example in examples:
        for answer in example.answers or ():
            assert answer.start is None or example.context.startswith(answer.text, answer.start)


@settings(max_examples=400)
@given(
    st.sampled_from(sorted(FORMS)),
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 8),
            st.binary(max_size=3) | st.sampled_from([bytes([c]) for c in b"\"'[]{},;\\\r\n"]),
        ),
        min_size=1,
        max_size=3,
    ),
)
def test_damaged_bytes_raise_only_our_error(tmp_path_factory, form, changes):
    content = bytearray(FORMS[form])
    for share, length, new in changes:
        at = int(share * len(content))
        content[at : at + length] = new
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(content)
    assert_sound(survives(partial(read_examples, path)))
    survives(partial(read_predictions, path))


VOTES = [nq.vote(nq.BUILT, nq.span("1902"))]
SPAN = {"start": 0, "end": 1, "text": "a"}
ROW = {"id": 1, "question": "Q?", "context": "a b"}
SEEDS = [
    nested()["data"][1],
    rows()[0],
    nq.original(VOTES) | {"document_tokens": []},
    nq.simplified(VOTES),
    nq.hugging_face(VOTES),
    {"id": 1, "data": ROW, "annotations": [{"result": [{"value": SPAN}]}]},
    ROW | {"annotation_id": 1, "annotator": 1, "lead_time": 1, "label": [SPAN]},
    ROW | {"qas": [ROW | {"qid": 1, "detected_answers": [SPAN | {"char_spans": [[0, 0]]}]}]},
    ROW | {"answers": ["a"], "nq_annotated_gold": {"title": "T", "long_answer": "a"}},
    ROW | {"human_ans_spans": "a", "human_ans_indices": "(0, 1)"},
    ROW | {"text": "a", "answer_start": 0, "document_id": 1},
    ROW
    | {"attack": "x", "source_id": "y", "edits": [SPAN | {"kind": "deleted", "field": "context"}]},
    {name: {"0": value} for name, value in ROW.items()},
]
ODD = [
    None,
    True,
    -1,
    10**30,
    1.5,
    float("inf"),
    "",
    "x",
    "\ud800",
    "[",
    [],
    [[]],
    [None],
    {},
    {"a": 1},
]


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in list(keys)[:12]:
        yield value, key
        yield from slots(value[key])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wrong_or_missing_value_anywhere_raises_only_our_error(seed):
    row = json.loads(lines([seed]))
    attempt = partial(examples_from_rows, [row], name="rows")
    assert list(attempt())
    for holder, key in list(slots(row)):
        intact = copy.copy(holder)
        for value in ODD:
            holder[key] = value
            assert_sound(survives(attempt))
        del holder[key]
        assert_sound(survives(attempt))
        holder.clear()
        (holder.update if isinstance(holder, dict) else holder.extend)(intact)
