"""Fit and test the study's rankers."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pandas as pd

from spanrank.calibrators.ranker import load_ranker
from spanrank.calibrators.ranker_fit import assign_folds, calibrate, held_out_scores
from spanrank.calibrators.scorer import ScorerSettings, fit_scorer
from spanrank.data.files import StrPath
from spanrank.features.matrix import load_matrix
from spanrank.features.slate_matrix import SLATES, SlateMatrix, load_slates, stack_slates
from spanrank.study.results import Results
from spanrank.study.run import Run

Files = Mapping[str, tuple[StrPath, StrPath]]  # By data set: its features and its ranker features.

FOLDS = 3


def by_dataset(names: Sequence[str], features: Sequence[str], slates: Sequence[str]) -> Files:
    return dict(zip(names, zip(features, slates, strict=True), strict=True))


def load_side(files: Files, side: str) -> dict[str, tuple[pd.DataFrame, SlateMatrix]]:
    parts = {}
    for name, (features, slates) in files.items():
        questions = load_matrix(features).questions
        rows = (questions["split"] == side).to_numpy()
        parts[name] = questions[rows].reset_index(drop=True), load_slates(slates).take(rows)
    return parts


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


def evaluate_ranker(
    files: Files, model: StrPath, *, run: Run, seed: int, predictions: StrPath, metrics: StrPath
) -> None:
    ranker, card = load_ranker(model)
    results = Results(card["reader"], seed)
    modes = {"ranker": not card["reader"]["abstain"], "ranker_must_answer": True}
    for name, (questions, rows) in load_side(files, "test").items():
        for method, must_answer in modes.items():
            answers = [ranker.answers(rows, must_answer=must_answer)]
            labels = replace(run, method=method)
            results.add(labels, name, questions, answers, train_rows=card["train_rows"])
    results.save(predictions, metrics)
