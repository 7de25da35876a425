"""Fit a calibrator on a user's labelled rows, and check it on rows that it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost

from spanrank.calibrators.ranker import Ranker, mode_name, order_slots, reader_slots
from spanrank.calibrators.ranker_fit import assign_folds, calibrate, held_out_scores
from spanrank.calibrators.scorer import ScorerSettings, fit_scorer
from spanrank.data.example import Example
from spanrank.data.splits import group_names
from spanrank.errors import SpanrankError
from spanrank.evaluation.intervals import paired_interval
from spanrank.evaluation.selective import accuracy_by_threshold, score_confidence
from spanrank.features.slate_matrix import SlateMatrix

FEWEST_ROWS = 20
_FEWEST_GROUPS = 5
_FOLDS = 5
# A few hundred rows can only correct a model, so both are small and slow to move.
_FROM_NOTHING = ScorerSettings(rounds=150, max_depth=3, learning_rate=0.05, min_child_weight=3)
_FROM_READY = ScorerSettings(rounds=30, max_depth=3, learning_rate=0.05, min_child_weight=10)


@dataclass(frozen=True)
class Fitted:
    """`scores` are cross-validated, in percent, by row of the printed table."""

    ranker: Ranker
    settings: ScorerSettings
    scores: dict[str, dict[str, Any]]
    confidence: dict[str, Any]
    unsure_below: dict[str, float]
    sure_share: float | None


def check_enough(examples: Sequence[Example], name: str) -> None:
    groups = len(set(group_names(examples)))
    if len(examples) < FEWEST_ROWS or groups < _FEWEST_GROUPS:
        raise SpanrankError(
            f"{name} has {len(examples)} labelled rows in {groups} groups (rows that share a "
            f"title, a passage or a question). Fitting needs {FEWEST_ROWS} rows in "
            f"{_FEWEST_GROUPS} groups; gains come with a few hundred. Label more rows."
        )


def fit_on_user_rows(
    examples: Sequence[Example],
    rows: SlateMatrix,
    *,
    start_from: xgboost.Booster | None,
    reader_abstains: bool,
    must_answer: bool,
    target_accuracy: float | None,
    seed: int,
) -> Fitted:
    """`start_from` is a scorer for the same reader, which the user's rows then only correct."""
    groups = group_names(examples)
    settings = _FROM_NOTHING if start_from is None else _FROM_READY

    def fit(mask: Any) -> xgboost.Booster:
        return fit_scorer(rows.take(mask), settings, seed, start_from=start_from)

    held_out = held_out_scores(rows, assign_folds(groups, _FOLDS, seed), fit)
    slots = {"reader": reader_slots(rows, must_answer=not reader_abstains)}
    if must_answer and reader_abstains:
        slots["reader, never abstaining"] = reader_slots(rows, must_answer=True)
    to_beat = reader_slots(rows, must_answer=must_answer)
    chosen = order_slots(rows, held_out, head_start=0, must_answer=must_answer)[:, 0]

    def at(values: Any, slot: Any) -> Any:
        return 100 * values[np.arange(len(rows)), slot]

    beats_reader = at(rows.f1, chosen).mean() > at(rows.f1, to_beat).mean()
    ranker = calibrate(fit(slice(None)), rows, held_out, 0.0 if beats_reader else None)
    scores: dict[str, dict[str, Any]] = {}
    for name, slot in {**slots, "calibrator": chosen}.items():
        em, f1 = at(rows.em, slot), at(rows.f1, slot)
        figures = {"em": em, "f1": f1, "f1_gain": f1 - at(rows.f1, slots["reader"])}
        scores[name] = {
            key: [float(values.mean()), *paired_interval(values, groups, seed=seed)]
            for key, values in figures.items()
        }

    answers = {m: ranker.answers(rows, must_answer=m, scores=held_out) for m in (False, True)}
    own = answers[must_answer]
    confidence = score_confidence(own["score"], own["em"])
    thresholds = {
        mode_name(mode): _lowest_sure_score(frame["score"], frame["em"], target_accuracy)
        for mode, frame in answers.items()
        if target_accuracy is not None
    }
    sure = own["score"] >= thresholds[mode_name(must_answer)] if thresholds else None
    return Fitted(
        ranker,
        settings,
        scores,
        {key: confidence[key] for key in ("auroc", "ece")},
        thresholds,
        None if sure is None else 100 * float(sure.mean()),
    )


def _lowest_sure_score(score: Any, correct: Any, accuracy: float) -> float:
    """Where no threshold reaches the accuracy, return one that no probability reaches."""
    thresholds, _, accuracies = accuracy_by_threshold(score, correct)
    return float(thresholds[accuracies >= accuracy].min(initial=2.0))
