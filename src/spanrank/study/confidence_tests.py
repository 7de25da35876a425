"""Score each method's confidence in its own answers, on each test set and on all pooled."""

from collections.abc import Mapping, Sequence

import pandas as pd

from spanrank.calibrators.baselines import KAMATH_GROUPS, kamath_confidence
from spanrank.data.files import StrPath
from spanrank.evaluation.selective import score_confidence
from spanrank.features.matrix import stack
from spanrank.study.results import load_predictions, save_metrics
from spanrank.study.sampling import Sampling


def evaluate_confidence(
    reader: str,
    features: Mapping[str, StrPath],
    predictions: Sequence[StrPath],
    sampling: Sampling,
    *,
    training_sets: Sequence[str],
    metrics: StrPath,
) -> None:
    training = sampling.training({name: features[name] for name in training_sets}, KAMATH_GROUPS)
    tests = sampling.testing(features, KAMATH_GROUPS)
    test = stack(tests.values())
    reader_rows = pd.DataFrame(
        {
            "tested_on": [name for name, part in tests.items() for _ in part.questions.index],
            "em": test.questions["reader_em"],
            "features": "",
        }
    )
    forest = kamath_confidence(stack(training.values()), test, sampling.seed)
    models = pd.concat(map(load_predictions, predictions))
    answers = pd.concat(
        [
            reader_rows.assign(method="reader", score=test.groups["p"][:, 0]),
            reader_rows.assign(method="kamath", score=forest),
            models[(models["order"] == 0) & (models["method"] != "ranker_must_answer")],
        ]
    )
    both = pd.concat([answers.assign(tested_on="all"), answers])
    labels = ["tested_on", "method", "features"]
    records = [
        {"reader": reader, **rows.iloc[0][labels], **score_confidence(rows["score"], rows["em"])}
        for _, rows in both.groupby(labels, sort=False)
    ]
    save_metrics(metrics, records, test.header["reader"])
