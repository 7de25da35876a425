import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from spanrank.data.formats.read import read_examples

SAMPLE = Path(__file__).parents[2] / "demo/sample.json"
ROWS = [
    {"id": "b", "question": "What is the formula?", "context": "=2", "answers": ["=2"]},
    {"id": "a", "question": "Who wrote it?", "context": "", "answers": []},
    {"id": "c", "question": "Who wrote it?", "context": "Ann Lee wrote it.", "answers": ["Ann"]},
]


def test_predict_writes_data_to_stdout_in_order_and_messages_to_stderr(spanrank, write_rows):
    out, err = spanrank("predict", write_rows(ROWS))
    first, empty, last = map(json.loads, out.splitlines())
    assert list(last) == ["id", "answer", "score", "start", "end", "reader_answer"]
    assert (first["id"], empty["answer"], last["answer"]) == ("b", "", "Ann Lee")
    assert 'rows.jsonl, question "a": empty context' in err


@pytest.mark.parametrize("name", ["answers.jsonl", "answers.csv", "answers.json"])
def test_evaluate_reads_what_predict_writes(spanrank, write_rows, name):
    spanrank("predict", write_rows(ROWS), "--must-answer", "--out", name)
    figures = json.loads(spanrank("evaluate", "rows.jsonl", "--predictions", name, "--json")[0])
    assert (figures["total"], figures["NoAns_exact"], figures["missing"]) == (3, 100, 0)
    assert figures["f1"] == pytest.approx(100 * (1 + 1 + 2 / 3) / 3)


def test_a_formula_stays_text_in_csv(spanrank, write_rows):
    rows = write_rows([{**ROWS[0], "id": "=cmd"}])
    (row,) = csv.DictReader(spanrank("predict", rows, "--format", "csv")[0].splitlines())
    assert row["id"] == "'=cmd"


def test_missing_predictions_are_wrong_and_counted(spanrank, write_rows):
    answers = write_rows([{"c": "Ann", "x": ""}], "answers.json")
    out, err = spanrank("evaluate", write_rows(ROWS), "--predictions", answers)
    assert "33.33" in out
    assert "2 of 3 questions have no prediction" in err


def test_a_bad_row_far_down_leaves_no_output(spanrank, write_rows):
    rows = write_rows([*ROWS, {**ROWS[0], "question": "Another?"}])
    _, err = spanrank("convert", rows, "--out", "out.json", status=1)
    assert "rows.jsonl" in err
    assert err.count("\n") == 1
    assert [path.name for path in Path().iterdir()] == ["rows.jsonl"]


def test_convert_keeps_every_example_and_never_overwrites_its_input(spanrank):
    spanrank("convert", SAMPLE, "--out", "flat.jsonl.gz")
    assert list(read_examples("flat.jsonl.gz")) == list(read_examples(SAMPLE))
    assert (
        "the input itself"
        in spanrank("convert", "flat.jsonl.gz", "--out", "flat.jsonl.gz", status=1)[1]
    )


def test_attack_writes_examples_and_accounts_for_the_rest(spanrank):
    _, err = spanrank("attack", SAMPLE, "--method", "add_sent_diverse", "--out", "attacked.json")
    attacked = list(read_examples("attacked.json"))
    skipped = [int(line.split()[-1]) for line in err.splitlines() if line.startswith("Skipped")]
    assert len(attacked) + sum(skipped) == 300
    assert {example.attack for example in attacked} == {"add_sent_diverse"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", "nowhere.csv"], "nowhere.csv"),
        (["predict", SAMPLE, "--calibrator", "."], "is not a calibrator"),
        (["predict", SAMPLE, "--window", "600"], "at most 512"),
    ],
)
def test_a_users_mistake_is_one_line(spanrank, arguments, message):
    out, err = spanrank(*arguments, status=1)
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


def test_evaluate_imports_nothing_heavy(write_rows, tmp_path):
    files = write_rows(ROWS), "--predictions", write_rows([{"a": ""}], "answers.json")
    command = [sys.executable, "-X", "importtime", "-m", "spanrank", "evaluate", *files]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "spanrank.evaluation.squad" in imported
    assert not imported & {"numpy", "pandas", "pyarrow", "torch", "xgboost"}
