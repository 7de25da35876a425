"""Jin & Wang's calibrator: one XGBoost classifier whose classes are the k ranks."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import xgboost

from spanrank.calibrators.answers import answers_at
from spanrank.features.matrix import FeatureMatrix


def fit_classifier(
    rows: FeatureMatrix, groups: Sequence[str], *, rounds: int, learning_rate: float
) -> xgboost.Booster:
    """The number of classes is given, not inferred, so a rank that is never best does no harm."""
    settings = {
        "objective": "multi:softprob",
        "num_class": rows.header["k"],
        "learning_rate": learning_rate,
        "nthread": 1,  # Sums in one order: the same trees on any number of cores.
    }
    data = xgboost.DMatrix(rows.columns(groups), rows.questions["label"].to_numpy(), nthread=1)
    return xgboost.train(settings, data, rounds)


def choose(booster: xgboost.Booster, rows: FeatureMatrix, groups: Sequence[str]) -> pd.DataFrame:
    """Return each question's likeliest rank that is not a pad, with its class probability."""
    probabilities = booster.inplace_predict(rows.columns(groups))
    is_pad = np.isnan(np.stack(rows.questions["f1"].tolist()))
    ranks = np.where(is_pad, -1, probabilities).argmax(1)
    return answers_at(rows.questions, ranks).assign(
        score=probabilities[np.arange(len(ranks)), ranks],
        is_label=ranks == rows.questions["label"].to_numpy(),
    )
