"""Test fitted classifiers of the paper's, on matrices that are loaded once."""

from collections.abc import Mapping, Sequence

from spanrank.calibrators.paper import choose
from spanrank.calibrators.store import load_calibrator
from spanrank.data.files import StrPath
from spanrank.features.sets import groups_of
from spanrank.study.results import Results
from spanrank.study.run import Run
from spanrank.study.sampling import Sampling


def evaluate_classifiers(
    runs: Sequence[Run],
    features: Mapping[str, StrPath],
    sampling: Sampling,
    *,
    models: Sequence[StrPath],
    predictions: Sequence[StrPath],
    metrics: Sequence[StrPath],
) -> None:
    tests = sampling.testing(features, {g for run in runs for g in groups_of(run.features)})
    for run, model, *outputs in zip(runs, models, predictions, metrics, strict=True):
        card, boosters = load_calibrator(model)
        results = Results(card["reader"], sampling.seed)
        for name, rows in tests.items():
            orders = zip(boosters.values(), card["orders"], strict=True)
            answers = [choose(booster, rows, groups) for booster, groups in orders]
            results.add(run, name, rows.questions, answers, train_rows=card["train_rows"])
        results.save(*outputs)
