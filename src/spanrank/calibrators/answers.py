"""The answer that a rank stands for."""

from typing import Any

import pandas as pd


def answers_at(questions: pd.DataFrame, ranks: Any) -> pd.DataFrame:
    """Return `answer`, `em` and `f1` of one rank a question, counted from 0."""
    columns = {"answer": "texts", "em": "em", "f1": "f1"}
    return pd.DataFrame(
        {
            name: [values[rank] for values, rank in zip(questions[column], ranks, strict=True)]
            for name, column in columns.items()
        }
    )
