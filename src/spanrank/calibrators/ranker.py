"""One model for all shifts: it orders a question's candidates and says how sure it is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import xgboost
from numpy.typing import NDArray

from spanrank.calibrators.confidence import evidence, probability
from spanrank.calibrators.scorer import Scores, score_slots
from spanrank.calibrators.store import load_calibrator, save_calibrator
from spanrank.data.files import StrPath
from spanrank.errors import SpanrankError
from spanrank.features.slate_matrix import SlateMatrix

Order = NDArray[np.int64]


def mode_name(must_answer: bool) -> str:
    return "must_answer" if must_answer else "may_abstain"


def reader_slots(rows: SlateMatrix, *, must_answer: bool) -> Order:
    """Return the slot of the reader's own answer: its best span, or "no answer"."""
    abstains = (rows.feature("best_span_margin")[:, 0] < 0) & (not must_answer)
    return np.where(abstains | ~rows.real[:, 1], 0, 1)


def order_slots(
    rows: SlateMatrix, scores: Scores, *, head_start: float | None, must_answer: bool
) -> Order:
    """Return the slots best first, with those that are empty or not allowed last.

    The reader's decision to abstain has a `head_start`, in log-odds, and its decision to answer
    half of that. None keeps the reader's whole order.
    """
    abstains = reader_slots(rows, must_answer=must_answer) == 0
    merits = rows.feature("reader_score").astype(float) if head_start is None else scores.copy()
    merits = np.nan_to_num(merits, nan=-1e9, neginf=-1e9)
    merits[:, 0] += np.where(abstains, 1, -0.5) * (head_start or 1e-4)
    return np.argsort(np.where(allowed_slots(rows, must_answer), -merits, np.inf), 1, kind="stable")


def allowed_slots(rows: SlateMatrix, must_answer: bool) -> NDArray[np.bool_]:
    """A span such as "." or "the" is never allowed: it scores as "no answer" in disguise."""
    allowed = rows.has_words.copy()
    allowed[:, 0] = ~allowed.any(1) if must_answer else True  # There may be nothing else to say.
    return allowed


@dataclass(frozen=True)
class Ranker:
    """`confidence` has, for each mode, the weights for the first answer and for the others."""

    booster: xgboost.Booster
    head_start: float | None
    confidence: Mapping[str, Mapping[str, list[float]]]

    def rank(
        self, rows: SlateMatrix, *, must_answer: bool, scores: Scores | None = None
    ) -> tuple[Order, NDArray[np.float64]]:
        """Return the slots best first, and each one's probability of being exactly right."""
        scores = score_slots(self.booster, rows) if scores is None else scores
        order = order_slots(rows, scores, head_start=self.head_start, must_answer=must_answer)
        allowed = allowed_slots(rows, must_answer)
        signals = evidence(rows, np.where(allowed, scores, -np.inf), order)
        weights = self.confidence[mode_name(must_answer)]
        first = probability(signals[:, :1], weights["first"])
        others = probability(signals[:, 1:], weights["others"])
        chances = np.minimum.accumulate(np.hstack([first, others]), 1)
        return order, np.where(rows.real[:, 1:2], chances, 0)

    def answers(
        self, rows: SlateMatrix, *, must_answer: bool, scores: Scores | None = None
    ) -> pd.DataFrame:
        order, chances = self.rank(rows, must_answer=must_answer, scores=scores)
        chosen = np.arange(len(rows)), order[:, 0]
        columns = {"answer": rows.texts[chosen], "em": rows.em[chosen], "f1": rows.f1[chosen]}
        return pd.DataFrame({**columns, "score": chances[:, 0]})

    def save(self, folder: StrPath, card: Mapping[str, Any]) -> None:
        own = {"head_start": self.head_start, "confidence": self.confidence}
        save_calibrator(folder, {"method": "ranker", **card, **own}, {"scorer": self.booster})


def load_ranker(folder: StrPath) -> tuple[Ranker, dict[str, Any]]:
    card, boosters = load_calibrator(folder)
    if card["method"] != "ranker":
        raise SpanrankError(
            f"{folder} holds the paper's classifier, which only the study's tables use. Give a "
            "ranker: a folder under models/<reader>/ranker, or one made by `spanrank fit`."
        )
    return Ranker(boosters["scorer"], card["head_start"], card["confidence"]), card
