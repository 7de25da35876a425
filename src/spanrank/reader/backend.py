"""The interface between windows and a model runtime.

A back end is a module `<name>_backend` with `load(folder, card, *, device, threads) -> Backend`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from spanrank.reader.windows import Window


@dataclass(frozen=True, slots=True)
class WindowScores:
    """One window's best spans, in no order."""

    tokens: NDArray[np.int64]  # (spans, 2): first and last token, counted within the passage.
    logits: NDArray[np.float32]  # (spans, 2): start and end.
    no_answer: NDArray[np.float32]  # (2,): start and end logit.
    states: NDArray[np.float32]  # (3, hidden size): v, h and A, each the mean over real tokens.


class Backend(Protocol):
    @property
    def windows_at_once(self) -> int:
        """How many windows keep this back end busy."""

    def score(self, windows: Sequence[Window], *, longest: int, top: int) -> list[WindowScores]:
        """Return, in order, each window's `top` spans of at most `longest` tokens."""
