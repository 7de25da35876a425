import numpy as np
import pytest
from builders import READER, example, reading

from spanrank.calibrators.paper import choose, fit_classifier
from spanrank.data.candidate_store import save_readings
from spanrank.data.example_store import save_examples
from spanrank.errors import SpanrankError
from spanrank.features.build import write_features
from spanrank.features.matrix import load_matrix
from spanrank.features.sets import MANUAL, group_orders, groups_of
from spanrank.study.sampling import Sampling


def matrix_of(folder, examples, readings, k=10, temperature=2.0):
    save_examples(folder / "set", examples, {})
    save_readings(folder / "dump", readings, READER)
    write_features(folder / "set", [folder / "dump"], folder / "f", k=k, temperature=temperature)
    return load_matrix(folder / "f", groups_of("everything+A_without_v"))


def test_the_features_of_one_question(tmp_path):
    one = example(gold="Ann Lee")
    states = [[3] * 4, [9] * 4, [5] * 4]
    rows = matrix_of(
        tmp_path, [one], [reading(one, {"Ann Lee": 2 * np.log(3)}, states=states)], k=3
    )
    expected = {
        "q": [3],
        "c": [4],
        "l": [2, 0, np.nan],
        "p": [0.9, 0.1, np.nan],
        "sp": [0.75, 0.25, np.nan],
        "E": [-0.9 * np.log(0.9) - 0.1 * np.log(0.1)],
        "se": [np.log(3), 0, np.nan] * 2,
        "h": [9] * 4,
        "A_without_v": [6] * 4,  # The mean of v = 3 and two layers is 5.
    }
    for group, values in expected.items():
        np.testing.assert_allclose(rows.groups[group], [values], rtol=1e-5, err_msg=group)
    assert rows.columns(MANUAL).shape[1] == 3 + 5 * 3


def test_of_equally_good_candidates_the_better_rank_is_the_label(tmp_path):
    one = example(gold="Ann Lee")
    rows = matrix_of(tmp_path, [one], [reading(one, {"wrote": 3, "Ann": 2, "Lee": 1})])
    assert rows.questions["label"][0] == 1


def test_a_dump_of_other_questions_is_refused(tmp_path):
    with pytest.raises(SpanrankError, match='has "b" where the data set has "a"'):
        matrix_of(tmp_path, [example("a")], [reading(example("b"), {"Ann": 1})])


def test_the_classifier_learns_with_ranks_missing_and_never_chooses_a_pad(tmp_path):
    examples = [example(str(n), gold="it") for n in range(40)]
    readings = [reading(one, {"Ann": 4, "wrote": 3, "it": 2}) for one in examples]
    booster = fit_classifier(
        rows := matrix_of(tmp_path, examples, readings), MANUAL, rounds=10, learning_rate=0.3
    )
    assert set(choose(booster, rows, MANUAL)["answer"]) == {"it"}
    short = matrix_of(tmp_path, examples[:1], [reading(examples[0], {"Ann": 4})])
    assert choose(booster, short, MANUAL)["answer"][0] in ("Ann", "")


def test_orders_of_a_feature_set_differ_and_run_out():
    assert len(set(group_orders("manual", 3, seed=0))) == 3
    assert group_orders("sp+E", 3, seed=0) == [("sp", "E"), ("E", "sp")]


@pytest.mark.parametrize(("name", "count"), [("original", 30), ("target", 10)])
def test_both_splits_train_on_equally_many_rows(tmp_path, name, count):
    sides = ["train"] * 30 + ["test"] * 50 + ["control"] * 20
    examples = [example(str(n), split=side) for n, side in enumerate(sides)]
    questions = matrix_of(tmp_path, examples, [reading(e, {"Ann": 1}) for e in examples]).questions
    for split in ("article", "random"):
        train, test = Sampling(split=split, original="original", cap=10, seed=0).sides(
            name, questions
        )
        assert (train.sum(), (train & test).sum(), (train | test)[80:].sum()) == (count, 0, 0)
        assert train[30:].any() == (split == "random")
        assert test.sum() == (50 if split == "article" else 80 - count)
