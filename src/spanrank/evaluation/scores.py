"""One method's figures on one test set, in percent, beside the reader's.

`questions` are rows of a feature file (see `features.matrix`). `answers` has a row for each, in
the same order: `answer`, `em` and `f1`, and for the paper's classifier `is_label`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from spanrank.evaluation.intervals import paired_interval


def percent(values: Any) -> float | None:
    return 100 * float(np.mean(values)) if len(values) else None


def split_scores(questions: pd.DataFrame, em: Any, f1: Any) -> dict[str, float | None]:
    """Return EM and F1 overall, on answerable and on unanswerable questions."""
    answerable = questions["answerable"].to_numpy()
    em, f1 = np.asarray(em), np.asarray(f1)
    return {
        "rows": len(questions),
        "answerable_rows": int(answerable.sum()),
        "em": percent(em),
        "f1": percent(f1),
        "answerable_em": percent(em[answerable]),
        "answerable_f1": percent(f1[answerable]),
        "unanswerable_f1": percent(f1[~answerable]),
    }


def worst_variant_f1(questions: pd.DataFrame, f1: Any) -> float | None:
    """AddSent's official score: each question counts once, by its worst row."""
    sources = questions["source_id"].where(questions["source_id"] != "", questions["id"])
    return percent(pd.Series(np.asarray(f1)).groupby(sources.to_numpy()).min())


def score_method(
    questions: pd.DataFrame, answers: Sequence[pd.DataFrame], *, seed: int
) -> dict[str, Any]:
    """Average over `answers`, one frame for each order in which the features were given."""
    em, f1 = (np.mean([frame[column] for frame in answers], 0) for column in ("em", "f1"))
    abstentions = float(np.mean([(frame["answer"] == "").sum() for frame in answers]))
    figures: dict[str, Any] = {
        **split_scores(questions, em, f1),
        "f1_by_order": [percent(frame["f1"]) for frame in answers],
        "worst_variant_f1": worst_variant_f1(questions, f1),
        "abstains": 100 * abstentions / len(questions),
        "reader_accuracy": percent(questions["label"] == 0),
    }
    if "is_label" in answers[0]:
        figures["accuracy"] = percent(np.concatenate([frame["is_label"] for frame in answers]))
    for name, scores in (("em", em), ("f1", f1)):
        gains = 100 * (scores - questions[f"reader_{name}"].to_numpy())
        low, high = paired_interval(gains, questions["passage"], seed=seed)
        figures |= {
            f"reader_{name}": percent(questions[f"reader_{name}"]),
            f"{name}_gain": float(gains.mean()),
            f"{name}_gain_low": low,
            f"{name}_gain_high": high,
        }
    at_same_rate = _f1_abstaining(questions, round(abstentions))
    figures["abstention_gain"] = at_same_rate - figures["reader_f1"]
    return figures


def _f1_abstaining(questions: pd.DataFrame, count: int) -> float:
    """Return the reader's F1 with its threshold moved until it abstains `count` times."""
    most_doubted = np.argsort(-questions["no_answer_margin"].to_numpy(), kind="stable")[:count]
    f1 = questions["span_f1"].to_numpy(copy=True)
    f1[most_doubted] = questions["no_answer_f1"].to_numpy()[most_doubted]
    return 100 * float(f1.mean())
