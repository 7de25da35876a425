"""What the paper's feature groups are computed from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spanrank.data.candidate import Candidate, Reading
from spanrank.data.example import Example

Matrix = NDArray[np.float64]


@dataclass(frozen=True, kw_only=True)
class Batch:
    examples: Sequence[Example]
    readings: Sequence[Reading]
    ranked: Sequence[Sequence[Candidate]]  # Each question's top k, or fewer.
    k: int
    temperature: float
    layers: int

    def per_candidate(self, value: Callable[[Candidate], float]) -> Matrix:
        """Return (questions, k), with NaN, which XGBoost reads as missing, for a pad."""
        matrix = np.full((len(self.ranked), self.k), np.nan)
        for row, candidates in zip(matrix, self.ranked, strict=True):
            row[: len(candidates)] = list(map(value, candidates))
        return matrix


Group = Callable[[Batch], Matrix]  # Gives (questions, the group's width).
