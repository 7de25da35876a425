"""The ranker's one XGBoost model, which scores each candidate on its own."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost
from numpy.typing import NDArray

from spanrank.features.slate_matrix import SlateMatrix

Scores = NDArray[np.float64]  # (questions, slots): log-odds, and -inf in an empty slot.


@dataclass(frozen=True, kw_only=True)
class ScorerSettings:
    rounds: int = 200
    max_depth: int = 5
    learning_rate: float = 0.07
    min_child_weight: float = 8
    colsample_bynode: float = 0.4
    max_bin: int = 64


def fit_scorer(
    rows: SlateMatrix,
    settings: ScorerSettings,
    seed: int,
    *,
    weights: NDArray[np.float64] | None = None,
    start_from: xgboost.Booster | None = None,
) -> xgboost.Booster:
    """Learn the mean of EM and F1 with a logistic loss.

    `weights` has one value a question. The trees of `start_from` are kept, and added to.
    """
    real = rows.real
    data = xgboost.DMatrix(
        (rows.values if start_from is None else _inputs(start_from, rows))[real],
        (rows.em[real] + rows.f1[real]) / 2,
        weight=None if weights is None else np.repeat(weights, real.sum(1)),
        feature_names=list(rows.names) if start_from is None else start_from.feature_names,
        nthread=1,
    )
    options: dict[str, Any] = {k: v for k, v in vars(settings).items() if k != "rounds"}
    options |= {"objective": "binary:logistic", "seed": seed, "nthread": 1}
    return xgboost.train(options, data, settings.rounds, xgb_model=start_from)


def score_slots(booster: xgboost.Booster, rows: SlateMatrix) -> Scores:
    scores = np.full(rows.real.shape, -np.inf)
    scores[rows.real] = booster.inplace_predict(
        _inputs(booster, rows)[rows.real], predict_type="margin"
    )
    return scores


def contributions(booster: xgboost.Booster, rows: SlateMatrix, slots: Any) -> NDArray[np.float32]:
    """Return (questions, features): what each feature adds to the log-odds of one slot."""
    values = _inputs(booster, rows)[np.arange(len(rows)), slots]
    data = xgboost.DMatrix(values, feature_names=booster.feature_names, nthread=1)
    return booster.predict(data, pred_contribs=True)[:, :-1]


def _inputs(booster: xgboost.Booster, rows: SlateMatrix) -> NDArray[np.float32]:
    """Pick features by name, so that a stored model outlives the adding of new ones."""
    return rows.values[:, :, [rows.names.index(name) for name in booster.feature_names or ()]]
