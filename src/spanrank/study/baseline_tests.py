"""Score the reader, the reader that never abstains, the oracle and tuned thresholds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from spanrank.calibrators import baselines
from spanrank.data.files import StrPath
from spanrank.features.matrix import stack
from spanrank.study.results import Results
from spanrank.study.run import Run
from spanrank.study.sampling import Sampling


def evaluate_baselines(
    reader: str,
    features: Mapping[str, StrPath],
    sampling: Sampling,
    *,
    test_sets: Sequence[str],
    thresholds: Sequence[tuple[str, str, Sequence[str], Sequence[str]]],
    predictions: StrPath,
    metrics: StrPath,
) -> None:
    """Each of `thresholds` is a setting, its data set, the training sets and the test sets."""
    tests = sampling.testing(features)
    results = Results(tests[test_sets[0]].header["reader"], sampling.seed)
    for name in test_sets:
        questions = tests[name].questions
        for method, answers in (
            ("reader", baselines.reader_answers(questions)),
            ("never_abstains", baselines.threshold_answers(questions, math.inf)),
            ("oracle", baselines.oracle_answers(questions)),
        ):
            run = Run(reader, method, sampling.split, "none", "", "")
            results.add(run, name, questions, [answers], train_rows={})

    capped, whole = sampling.training(features), replace(sampling, cap=None).training(features)
    for setting, dataset, trained_on, tested_on in thresholds:
        parts = {name: (capped if setting == "mixed" else whole)[name] for name in trained_on}
        threshold = baselines.tune_threshold(stack(parts.values()).questions)
        train_rows = {name: len(part.questions) for name, part in parts.items()}
        run = Run(reader, "threshold", sampling.split, setting, dataset, "")
        for name in tested_on:
            answers = baselines.threshold_answers(tests[name].questions, threshold)
            results.add(run, name, tests[name].questions, [answers], train_rows=train_rows)
    results.save(predictions, metrics)
