import csv
import json
import os
from dataclasses import replace

import numpy as np
import pytest
from formats.samples import TWIN
from hypothesis import given
from hypothesis import strategies as st

from spanrank.data.example import Answer, Edit
from spanrank.data.formats.predictions import read_predictions
from spanrank.data.formats.read import read_examples
from spanrank.data.formats.write import write_answers, write_examples
from spanrank.errors import SpanrankError

EDITS = (Edit("inserted", "context", 1, 4),)
EXAMPLES = [
    *TWIN,
    replace(TWIN[0], id="attacked", attack="a", source_id="007", source_passage="p", edits=EDITS),
    replace(TWIN[0], id="unlabelled", answers=None, split="test"),
    replace(TWIN[0], id="no span", answers=(Answer("elsewhere", None),)),
]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.json.gz", "A.JSONL.GZ"])
def test_written_examples_read_back_the_same(tmp_path, name):
    assert write_examples(tmp_path / name, iter(EXAMPLES)) == len(EXAMPLES)
    assert list(read_examples(tmp_path / name)) == EXAMPLES


def test_nested_output_is_plain_squad(tmp_path):
    write_examples(tmp_path / "a.json", TWIN)
    mill, _ = json.loads((tmp_path / "a.json").read_text("utf-8"))["data"]
    unanswerable = {"id": "q3", "question": "Who owns it?", "answers": [], "is_impossible": True}
    assert mill["paragraphs"][0]["qas"][2] == unanswerable


def test_gzipped_output_does_not_depend_on_its_name_or_time(tmp_path):
    write_examples(tmp_path / "a.json.gz", TWIN)
    assert (tmp_path / "a.json.gz").read_bytes()[3:8] == bytes(5)


def test_a_failure_midway_leaves_the_old_file(tmp_path):
    def failing():
        yield TWIN[0]
        raise SpanrankError("bad row")

    (tmp_path / "a.jsonl").write_text("old")
    with pytest.raises(SpanrankError, match="bad row"):
        write_examples(tmp_path / "a.jsonl", failing())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_path_that_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(SpanrankError, match=r"must end in \.json"):
        write_examples(tmp_path / "a.txt", TWIN)
    with pytest.raises(SpanrankError, match="was not written"):
        write_answers([], tmp_path, "csv")


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_answers([{"id": "a", "answer": "b"}], tmp_path / "pipe", "squad")
    assert json.loads(os.read(reader, 100)) == {"a": "b"}
    os.close(reader)


AWKWARD = st.text("'=+-@1 \t\r\n\",;é\u2028", max_size=5)


@pytest.mark.parametrize("form", ["jsonl", "csv", "squad"])
@given(st.dictionaries(AWKWARD.map(str.strip).filter(bool), AWKWARD, min_size=1, max_size=4))
def test_answers_read_back_unchanged(tmp_path_factory, form, answers):
    path = tmp_path_factory.getbasetemp() / "answers"
    records = ({"id": key, "answer": text, "score": 0.5} for key, text in answers.items())
    assert write_answers(records, path, form) == len(answers)
    assert read_predictions(path) == answers


def test_csv_holds_no_formula_and_every_key(capsys):
    records = [
        {"id": "-12", "answer": "=1+1", "score": np.float32(-0.5), "start": None},
        {"id": "b", "answer": "@é", "score": float("nan"), "flag": "empty"},
    ]
    write_answers(records, None, "csv")
    assert list(csv.reader(capsys.readouterr().out.splitlines())) == [
        ["id", "answer", "score", "start", "flag"],
        ["-12", "'=1+1", "-0.5", "", ""],
        ["b", "'@é", "", "", "empty"],
    ]


@pytest.mark.parametrize(
    "content",
    [
        '{"7": "Ann", "data": null}',
        '[{"id": 7, "prediction_text": "Ann"}, {"id": "data", "prediction_text": ""}]',
        "ID;Answer\n7;Ann\ndata;\n",
    ],
)
def test_other_tools_predictions_are_read(tmp_path, content):
    (tmp_path / "p").write_text(content)
    assert read_predictions(tmp_path / "p") == {"7": "Ann", "data": ""}


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("id,answer\na,x\na,y\n", 'line 2 and line 3: the id "a" has two'),
        ('{"a": "x", "a": "y"}', 'the key "a" has two'),
        ('{"a": -3.5}', "holds a float"),
        ('{"id": "a", "question": "Q?"}', "has no answer"),
        ("", "no predictions"),
    ],
)
def test_bad_predictions_are_refused(tmp_path, content, fault):
    (tmp_path / "p").write_text(content)
    with pytest.raises(SpanrankError, match=fault):
        read_predictions(tmp_path / "p")
