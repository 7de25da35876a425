"""Fit a ranker. Its confidence is learnt from cross-validated scores, never from fitted ones."""

from collections.abc import Callable, Sequence

import numpy as np
import xgboost
from numpy.typing import NDArray

from spanrank.calibrators.confidence import evidence, fit_confidence
from spanrank.calibrators.ranker import Ranker, allowed_slots, mode_name, order_slots
from spanrank.calibrators.scorer import Scores, score_slots
from spanrank.data.example import fingerprint
from spanrank.errors import SpanrankError
from spanrank.features.slate_matrix import SlateMatrix

Fit = Callable[[NDArray[np.bool_]], xgboost.Booster]  # Fits on the rows of a mask.


def assign_folds(groups: Sequence[object], folds: int, seed: int) -> NDArray[np.int64]:
    """Give each group one fold, the largest groups first, to the fold with the fewest rows."""
    names, group, sizes = np.unique(np.array(groups, str), return_inverse=True, return_counts=True)
    if len(names) < 2:
        raise SpanrankError(
            "All training rows share a title, a passage or a question, so none can be held out "
            "to check the calibrator. Add questions on other passages."
        )
    fold_of, filled = np.zeros(len(names), np.int64), np.zeros(folds)
    for n in sorted(range(len(names)), key=lambda n: (-sizes[n], fingerprint(seed, names[n]))):
        fold_of[n] = filled.argmin()
        filled[fold_of[n]] += sizes[n]
    return fold_of[group]


def held_out_scores(rows: SlateMatrix, folds: NDArray[np.int64], fit: Fit) -> Scores:
    scores = np.empty(rows.real.shape)
    for fold in np.unique(folds):
        scores[folds == fold] = score_slots(fit(folds != fold), rows.take(folds == fold))
    return scores


def calibrate(
    booster: xgboost.Booster, rows: SlateMatrix, held_out: Scores, head_start: float | None
) -> Ranker:
    confidence = {}
    for must_answer in (False, True):
        # Must-answer mode is told that there is an answer, so it learns from such questions.
        kept = rows.real[:, 1] & ((rows.em[:, 0] == 0) | (not must_answer))
        order = order_slots(rows, held_out, head_start=head_start, must_answer=must_answer)
        allowed = allowed_slots(rows, must_answer)
        signals = evidence(rows, np.where(allowed, held_out, -np.inf), order)[kept]
        correct = np.take_along_axis(rows.em, order, 1)[kept]
        others = np.take_along_axis(allowed, order, 1)[kept, 1:]
        confidence[mode_name(must_answer)] = {
            "first": fit_confidence(signals[:, 0], correct[:, 0]),
            "others": fit_confidence(signals[:, 1:][others], correct[:, 1:][others]),
        }
    return Ranker(booster, head_start, confidence)
