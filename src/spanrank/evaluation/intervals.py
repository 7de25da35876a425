"""How sure a gain is."""

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 2000


def paired_interval(gains: ArrayLike, passages: ArrayLike, *, seed: int) -> tuple[float, float]:
    """Return the 95% bootstrap interval of the mean of `gains`, one a question.

    Whole passages are resampled: questions on one passage tend to be right or wrong together.
    """
    _, passage = np.unique(np.asarray(passages), return_inverse=True)
    totals, sizes = np.bincount(passage, np.asarray(gains, float)), np.bincount(passage)
    generator = np.random.default_rng(seed)
    draws = (
        generator.integers(len(sizes), size=(100, len(sizes))) for _ in range(RESAMPLES // 100)
    )
    means = np.concatenate([totals[draw].sum(1) / sizes[draw].sum(1) for draw in draws])
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)
