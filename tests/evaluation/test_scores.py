import numpy as np
import pandas as pd
import pytest
from builders import example, reading

from spanrank.calibrators import baselines
from spanrank.data.formats.predictions import read_predictions
from spanrank.data.formats.read import read_examples
from spanrank.evaluation.intervals import paired_interval
from spanrank.evaluation.reader_profile import profile_reader
from spanrank.evaluation.scores import score_method
from spanrank.evaluation.selective import score_confidence
from spanrank.evaluation.squad import score_answer, score_predictions
from spanrank.features.labels import label_question


@pytest.mark.parametrize(
    ("prediction", "golds", "scores"),
    [
        ("The Ann Lee!", ["ann lee"], (1, 1)),
        ("Ann", ["Bo", "Ann Lee Day"], (0, 0.5)),
        ("", [], (1, 1)),
        ("", ["Ann"], (0, 0)),
        ("Ann", [], (0, 0)),
        ("", ["the", "Ann"], (0, 0)),
    ],
)
def test_one_answer_is_scored_as_officially(prediction, golds, scores):
    assert score_answer(prediction, golds) == pytest.approx(scores)


def test_published_predictions_get_their_official_figures(real_data):
    figures = score_predictions(
        read_examples(real_data / "squad2-dev.json.gz"),
        read_predictions(real_data / "squad2-dev-bert-predictions.json.gz"),
    )
    found = [round(figures[k], 4) for k in ("exact", "f1", "HasAns_exact", "HasAns_f1", "NoAns_f1")]
    assert found == [78.7417, 81.7753, 74.1059, 80.1818, 83.3642]


def test_a_missing_prediction_is_wrong_even_for_an_unanswerable_question():
    figures = score_predictions([example("a"), example("b")], {"a": ""})
    assert (figures["exact"], figures["missing"]) == (50, 1)


def test_questions_on_one_passage_count_as_one_draw():
    gains = np.repeat([0, 100] * 5, 20)
    low, high = paired_interval(gains, np.arange(200), seed=0)
    assert (low, high) == pytest.approx((43, 57), abs=1)  # 50 ± 1.96 × 50 / √200
    low, high = paired_interval(gains, np.repeat(np.arange(10), 20), seed=0)
    assert (low, high) == pytest.approx((20, 80), abs=1)


def test_confidence_figures_on_four_answers():
    figures = score_confidence([0.95, 0.85, 0.65, 0.15], [1, 1, 0, 1])
    assert figures["auroc"] == pytest.approx(2 / 3)
    assert figures["aurc"] == pytest.approx((0 + 0 + 1 / 3 + 1 / 4) / 4)
    assert figures["coverage_80"] == 50
    assert figures["ece"] == pytest.approx((0.05 + 0.15 + 0.65 + 0.85) / 4)


def test_no_threshold_parts_equal_confidences():
    assert score_confidence([0.9] * 4, [1, 1, 0, 0])["coverage_80"] == 0


def questions(*rows):
    """Each row: the gold, the spans' scores against a "no answer" of 0, and further fields."""
    labelled = []
    for n, (gold, scores, fields) in enumerate(rows):
        one = example(**{"id": str(n), "gold": gold, **fields})
        read = reading(one, scores)
        labelled.append(label_question(one, read, read.ranked(3, abstain=True), 3))
    return pd.DataFrame(labelled)


FOUR = questions(
    ("Ann", {"Ann": 5}, {}),
    ("Ann", {"Ann": -1}, {}),  # Abstains wrongly.
    ("Ann", {"wrote": 3, "Ann": 2}, {}),  # The second span is right.
    (None, {"Ann": -5}, {}),
)


def test_the_tuned_threshold_lies_between_the_margins_that_matter():
    assert baselines.tune_threshold(FOUR) == 3


def test_a_gain_is_split_into_abstaining_and_the_rest():
    threshold = score_method(FOUR, [baselines.threshold_answers(FOUR, 3)], seed=0)
    assert (threshold["f1_gain"], threshold["abstention_gain"]) == (25, 25)
    oracle = score_method(FOUR, [baselines.oracle_answers(FOUR)], seed=0)
    assert (oracle["f1_gain"], oracle["abstention_gain"]) == (50, 25)
    assert (oracle["answerable_f1"], oracle["abstains"], oracle["reader_f1"]) == (100, 25, 50)


def test_bad_cases_and_best_ranks_are_counted():
    profile = profile_reader(FOUR, None)
    assert (profile["bad_cases"], profile["bad_cases_with_better"]) == (2, 2)
    assert profile["best_rank_counts"] == [2, 2, 0]


def test_addsent_counts_a_question_by_its_worst_attacked_row():
    right, wrong = {"Ann": 5}, {"wrote": 5}
    rows = questions(
        ("Ann", right, {"id": "a", "split": "control"}),
        ("Ann", right, {"source_id": "a"}),
        ("Ann", wrong, {"source_id": "a"}),
        ("Ann", wrong, {"id": "b", "split": "control"}),
        ("Ann", right, {"source_id": "b"}),
        ("Ann", right, {"id": "never attacked", "split": "control"}),
    )
    profile = profile_reader(rows, None)
    assert profile["with_controls"]["worst_f1"] == pytest.approx(200 / 3)
    assert (profile["rows"], profile["with_controls"]["questions"]) == (3, 3)
