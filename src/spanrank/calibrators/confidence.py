"""From the ranker's scores to the probability that an answer is exactly right."""

import numpy as np
from numpy.typing import NDArray

from spanrank.features.slate_matrix import SlateMatrix

Floats = NDArray[np.float64]

_LARGEST_LOG_ODDS = 8


def evidence(rows: SlateMatrix, scores: Floats, order: NDArray[np.int64]) -> Floats:
    """Return (questions, ranks, signals) for the slots in `order`.

    Spans and "no answer" get weights of their own: only a span can be partly right.
    """

    def ranked(values: NDArray[np.floating]) -> Floats:
        return np.nan_to_num(np.take_along_axis(values.astype(float), order, 1))

    score = ranked(np.clip(scores, -_LARGEST_LOG_ODDS, _LARGEST_LOG_ODDS))
    best_other = np.where(np.arange(order.shape[1]) == 0, score[:, 1:2], score[:, :1])
    signals = np.stack(
        [
            np.ones_like(score),
            score,
            score - best_other,
            ranked(rows.feature("share_with_same_text")),
            np.log1p(ranked(rows.feature("answer_words"))),
        ],
        2,
    )
    is_span = (order > 0)[:, :, None]
    return np.concatenate([signals * is_span, signals[:, :, :3] * ~is_span], 2)


def fit_confidence(signals: Floats, correct: Floats) -> list[float]:
    """Fit a logistic regression on (answers, signals), from answers that the scorer never saw."""
    from sklearn.linear_model import LogisticRegression

    # Laplace's rule: one right and one wrong average answer keep a one-sided sample finite.
    average = signals.mean(0, keepdims=True) if len(signals) else np.zeros((1, signals.shape[1]))
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    model.fit(np.vstack([signals, average, average]), np.append(correct, [0, 1]))
    return [round(float(weight), 6) for weight in model.coef_[0]]


def probability(signals: Floats, weights: list[float]) -> Floats:
    return 1 / (1 + np.exp(-signals @ np.array(weights)))
