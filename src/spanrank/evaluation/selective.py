"""How well a confidence separates right answers from wrong ones."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.metrics import roc_auc_score

_BINS = 10
_CURVE_POINTS = 100

Floats = NDArray[np.float64]


def accuracy_by_threshold(
    confidence: ArrayLike, correct: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    """Return each distinct confidence, highest first, with the coverage and accuracy above it.

    Answers with equal confidence are kept or dropped together: no threshold can part them.
    """
    negated, group = np.unique(-np.asarray(confidence, float), return_inverse=True)
    kept = np.cumsum(np.bincount(group))
    return (
        -negated,
        kept / kept[-1],
        np.cumsum(np.bincount(group, np.asarray(correct, float))) / kept,
    )


def score_confidence(confidence: ArrayLike, correct: ArrayLike) -> dict[str, Any]:
    """`correct` is exact match. Coverage and accuracy are in percent, the rest from 0 to 1."""
    confidence, correct = np.asarray(confidence, float), np.asarray(correct, float)
    _, coverage, accuracy = accuracy_by_threshold(confidence, correct)
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    reliability = [
        (
            float(confidence[bins == b].mean()),
            float(correct[bins == b].mean()),
            int((bins == b).sum()),
        )
        for b in np.unique(bins)
    ]
    shown = np.unique(np.searchsorted(coverage, np.linspace(0.01, 1, _CURVE_POINTS)))
    return {
        "rows": len(correct),
        "em": 100 * float(correct.mean()),
        "auroc": float(roc_auc_score(correct, confidence)) if np.ptp(correct) else None,
        "aurc": float(np.sum(np.diff(coverage, prepend=0) * (1 - accuracy))),
        "coverage_80": 100 * float(coverage[accuracy >= 0.8].max(initial=0)),
        "coverage_90": 100 * float(coverage[accuracy >= 0.9].max(initial=0)),
        "ece": sum(abs(said - seen) * size for said, seen, size in reliability) / len(correct),
        "reliability": reliability,
        "risk_coverage": np.stack([coverage[shown], 1 - accuracy[shown]], 1).tolist(),
    }
