"""What a calibrator has to beat."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from spanrank.calibrators.answers import answers_at
from spanrank.features.matrix import FeatureMatrix

KAMATH_GROUPS = ("c", "l", "p")


def reader_answers(questions: pd.DataFrame) -> pd.DataFrame:
    return answers_at(questions, np.zeros(len(questions), int))


def oracle_answers(questions: pd.DataFrame) -> pd.DataFrame:
    return answers_at(questions, questions["label"])


def threshold_answers(questions: pd.DataFrame, threshold: float) -> pd.DataFrame:
    """Abstain where "no answer" leads the best span by more than `threshold`."""
    answers = questions["no_answer_margin"] <= threshold
    return pd.DataFrame(
        {
            "answer": questions["span_text"].where(answers, ""),
            "em": questions["span_em"].where(answers, questions["no_answer_f1"]),
            "f1": questions["span_f1"].where(answers, questions["no_answer_f1"]),
        }
    )


def tune_threshold(questions: pd.DataFrame) -> float:
    """Return the threshold with the best F1; of equals, the one nearest the reader's own, 0."""
    read = questions[np.isfinite(questions["no_answer_margin"])]
    margins, group = np.unique(read["no_answer_margin"], return_inverse=True)
    gains = np.bincount(group, read["span_f1"] - read["no_answer_f1"])
    totals = np.concatenate([[0], np.cumsum(gains)])
    thresholds = np.concatenate([[-np.inf], (margins[:-1] + margins[1:]) / 2, [np.inf]])
    return float(min(thresholds[totals >= totals.max() - 1e-9], key=abs))


def kamath_confidence(train: FeatureMatrix, test: FeatureMatrix, seed: int) -> NDArray[np.float64]:
    """Kamath et al. 2020: a random forest that predicts whether the reader's answer is right."""
    from sklearn.ensemble import RandomForestClassifier

    def inputs(rows: FeatureMatrix) -> NDArray[np.float32]:
        groups = rows.groups
        return np.nan_to_num(np.hstack([groups["c"], groups["l"][:, :1], groups["p"][:, :5]]))

    # Leaves of one row would make the forest's votes a needlessly noisy confidence.
    forest = RandomForestClassifier(200, min_samples_leaf=20, random_state=seed)
    forest.fit(inputs(train), train.questions["reader_em"])
    confidence: NDArray[np.float64] = forest.predict_proba(inputs(test)) @ forest.classes_
    return confidence
