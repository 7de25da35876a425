"""What the reader says about one question."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Candidate(NamedTuple):
    """A span of the context, or "no answer": empty text at offset 0."""

    text: str
    start: int
    end: int
    start_logit: float
    end_logit: float

    @property
    def score(self) -> float:
        return self.start_logit + self.end_logit


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """`spans` are distinct and best first. `states` is (3, hidden size): v, h and A.

    `flag` says why an example was read in part or not at all; it is empty otherwise.
    """

    id: str
    spans: tuple[Candidate, ...]
    no_answer: Candidate
    states: NDArray[np.float32] | None = None
    flag: str = ""

    def ranked(self, k: int, *, abstain: bool) -> list[Candidate]:
        """Return the reader's top k, with "no answer" in its place if the reader may abstain."""
        candidates = list(self.spans[:k])
        if abstain or not candidates:
            place = sum(span.score >= self.no_answer.score for span in candidates)
            candidates.insert(place, self.no_answer)
        return candidates[:k]
