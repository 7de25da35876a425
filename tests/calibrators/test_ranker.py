from dataclasses import replace

import numpy as np
import pytest
from builders import example, reading
from hypothesis import given
from hypothesis import strategies as st

from spanrank.calibrators.ranker import load_ranker
from spanrank.calibrators.ranker_fit import assign_folds, calibrate, held_out_scores
from spanrank.calibrators.scorer import ScorerSettings, contributions, fit_scorer, score_slots
from spanrank.errors import SpanrankError
from spanrank.features.slate_build import build_slates


def questions(count, seed):
    """The reader's second span is right seven times in ten; the rest have no answer."""
    generator = np.random.default_rng(seed)
    examples = [example(gold="Ann Lee" if generator.random() < 0.7 else None) for _ in range(count)]
    scores = ({"wrote": 3 + generator.random(), "Ann Lee": 2} for _ in examples)
    return build_slates(examples, list(map(reading, examples, scores)), None, 10)


@pytest.fixture(scope="module")
def ranker():
    rows = questions(600, seed=0)

    def fit(mask):
        return fit_scorer(rows.take(mask), ScorerSettings(rounds=40, max_depth=2), seed=0)

    held_out = held_out_scores(rows, np.arange(len(rows)) % 3, fit)
    return calibrate(fit(slice(None)), rows, held_out, head_start=0.0)


def test_the_score_is_the_chance_of_being_right_in_each_mode(ranker):
    rows = questions(50, seed=1)
    free, forced = (ranker.answers(rows, must_answer=mode) for mode in (False, True))
    assert set(free["answer"]) == set(forced["answer"]) == {"Ann Lee"}
    assert free["score"].mean() == pytest.approx(0.7, abs=0.05)
    assert forced["score"].min() > 0.95


@pytest.mark.parametrize(
    ("head_start", "no_answer", "answer"),
    [(0.0, 9, "Ann Lee"), (20.0, 9, ""), (20.0, 0, "Ann Lee"), (None, 9, ""), (None, 0, "wrote")],
)
def test_a_head_start_protects_the_readers_decision(ranker, head_start, no_answer, answer):
    one = example()
    rows = build_slates([one], [reading(one, {"wrote": 3.5, "Ann Lee": 2}, no_answer)], None, 10)
    scores = np.where(rows.real, -2.0, -np.inf)
    scores[0, 2] = 2
    chosen = replace(ranker, head_start=head_start).answers(rows, must_answer=False, scores=scores)
    assert chosen["answer"][0] == answer


def test_a_span_with_no_words_is_never_the_answer(ranker):
    one = example()
    rows = build_slates([one], [reading(one, {".": 9, "Ann Lee": 2})], None, 10)
    scores = np.where(rows.real, -5.0, -np.inf)
    scores[0, 1] = 5
    assert ranker.answers(rows, must_answer=True, scores=scores)["answer"][0] == "Ann Lee"


def test_contributions_add_up_to_the_gap_between_two_candidates(ranker):
    rows = questions(3, seed=1)
    scores = score_slots(ranker.booster, rows)
    gap = contributions(ranker.booster, rows, 2) - contributions(ranker.booster, rows, 1)
    np.testing.assert_allclose(gap.sum(1), scores[:, 2] - scores[:, 1], atol=1e-4)


def test_a_saved_ranker_answers_alike_and_a_damaged_one_is_named(ranker, tmp_path):
    ranker.save(tmp_path / "model", {})
    rows, (loaded, _) = questions(5, seed=1), load_ranker(tmp_path / "model")
    assert loaded.answers(rows, must_answer=False).equals(ranker.answers(rows, must_answer=False))
    (tmp_path / "model/scorer.ubj").write_bytes(b"{not a model")
    with pytest.raises(SpanrankError, match=r"scorer\.ubj is missing or damaged"):
        load_ranker(tmp_path / "model")


@given(st.lists(st.integers(0, 12), min_size=2).filter(lambda groups: len(set(groups)) > 1))
def test_a_group_never_spans_two_folds(groups):
    folds = assign_folds(groups, 3, seed=0)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert len(set(folds)) == min(3, len(set(groups)))
