import json
from pathlib import Path

import pytest

from spanrank import Pipeline, SpanrankError
from spanrank.reader.reader import Reader


def ships(count, answer):
    """The reader answers each with "Ann Lee of Leith"."""
    return [
        {
            "question": f"Who built ship {n}?",
            "context": f"Ship {n} was built by Ann Lee of Leith.",
            "answers": [answer],
        }
        for n in range(count)
    ]


def card():
    return json.loads(Path("mine/card.json").read_text())


def test_a_calibrator_learns_how_a_user_likes_answers_cut(spanrank, write_rows):
    rows = write_rows(ships(60, "Ann Lee"))
    out, _ = spanrank("fit", rows, "--out", "mine", "--no-reread", "--target-accuracy", "0.9")
    assert "reader                    0.0 [0.0, 0.0]" in out
    assert "calibrator                100.0 [100.0, 100.0]" in out
    result = Pipeline.load("mine")("Who built ship 99?", "Ship 99 was built by Ann Lee of Leith.")
    assert (result["answer"], result["unsure"]) == ("Ann Lee", False)
    assert card()["data"]["rows"] == 60
    assert len(card()["reader"]["revision"]) == 40


def test_where_the_reader_is_always_right_its_order_is_kept(spanrank, write_rows):
    _, err = spanrank("fit", write_rows(ships(30, "Ann Lee of Leith")), "--out", "mine")
    assert "keeps that order" in err
    result = Pipeline.load("mine")("Who built ship 99?", "Ship 99 was built by Ann Lee of Leith.")
    assert (result["answer"], card()["head_start"]) == ("Ann Lee of Leith", None)
    assert result["score"] > 0.9


def test_an_accuracy_out_of_reach_marks_every_answer_unsure(spanrank, write_rows):
    rows = write_rows(ships(30, "someone else"))
    assert (
        "every answer is unsure"
        in spanrank("fit", rows, "--out", "mine", "--target-accuracy", "0.9")[1]
    )
    assert Pipeline.load("mine")("Who built it?", "Ann Lee built it.")["unsure"]


def test_a_second_fit_reads_nothing(spanrank, write_rows, monkeypatch):
    rows = write_rows(ships(30, "Ann Lee of Leith"))
    first, _ = spanrank("fit", rows, "--out", "mine")
    monkeypatch.delattr(Reader, "read")
    assert spanrank("fit", rows, "--out", "mine")[0] == first


def test_too_few_rows_say_what_is_needed(spanrank, write_rows):
    _, err = spanrank("fit", write_rows(ships(5, "Ann Lee of Leith")), "--out", "mine", status=1)
    assert "needs 20 rows" in err


def test_a_folder_of_other_files_is_never_replaced(spanrank, write_rows):
    spanrank("fit", rows := write_rows(ships(30, "Ann Lee of Leith")), "--out", ".", status=1)
    assert Path(rows).exists()


@pytest.mark.parametrize(
    ("options", "both"),
    [
        ({"window": 256}, "window 384.*window 256"),
        (
            {"reader": "distilbert/distilbert-base-cased-distilled-squad", "precision": "float32"},
            "tinyroberta.*distilbert",
        ),
    ],
)
def test_another_reader_or_window_is_refused_naming_both(spanrank, write_rows, options, both):
    spanrank("fit", write_rows(ships(30, "Ann Lee of Leith")), "--out", "mine")
    with pytest.raises(SpanrankError, match=both):
        Pipeline.load("mine", **options)
