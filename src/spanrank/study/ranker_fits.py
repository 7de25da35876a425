"""Fit one of the study's rankers."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from spanrank.calibrators.ranker_fit import assign_folds, calibrate, held_out_scores
from spanrank.calibrators.scorer import ScorerSettings, fit_scorer
from spanrank.data.files import StrPath
from spanrank.features.slate_matrix import SLATES, stack_slates
from spanrank.study.ranker_rows import Files, load_side

FOLDS = 3


def fit_ranker(
    files: Files,
    folder: StrPath,
    *,
    feature_set: str,
    weights: Mapping[str, float],
    head_start: float,
    seed: int,
) -> None:
    parts = load_side(files, "train")
    questions = pd.concat(frame for frame, _ in parts.values())
    rows = stack_slates(slates for _, slates in parts.values())
    row_weights = np.repeat([weights[name] for name in parts], [len(f) for f, _ in parts.values()])
    settings = ScorerSettings()

    def fit(mask: Any) -> Any:
        return fit_scorer(rows.take(mask), settings, seed, weights=row_weights[mask])

    held_out = held_out_scores(rows, assign_folds(questions["group"].tolist(), FOLDS, seed), fit)
    ranker = calibrate(fit(np.ones(len(rows), bool)), rows, held_out, head_start)
    header = SLATES.header(next(iter(files.values()))[1])
    card = {
        "reader": header["reader"],
        "settings": {"features": feature_set, "k": header["k"], **asdict(settings)},
        "weights": weights,
        "train_rows": {name: len(frame) for name, (frame, _) in parts.items()},
    }
    ranker.save(folder, card)
