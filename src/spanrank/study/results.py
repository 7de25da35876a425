"""A run's stored predictions and metrics."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import pandas as pd
import pyarrow as pa

from spanrank.data.files import StrPath, write_json
from spanrank.data.parquet import ParquetFormat
from spanrank.evaluation.scores import score_method
from spanrank.study.run import Run

PREDICTIONS = ParquetFormat("predictions", 1)


class Results:
    """Collects answers, scoring each batch as it comes."""

    def __init__(self, reader: Mapping[str, Any], seed: int) -> None:
        self._reader, self._seed = reader, seed
        self._records: list[dict[str, Any]] = []
        self._answers: list[pd.DataFrame] = []

    def add(
        self,
        run: Run,
        tested_on: str,
        questions: pd.DataFrame,
        answers: Sequence[pd.DataFrame],
        *,
        train_rows: Mapping[str, int],
    ) -> None:
        """`answers` has one frame for each order of the features."""
        labels = {**asdict(run), "tested_on": tested_on}
        figures = score_method(questions, answers, seed=self._seed)
        self._records.append({**labels, "train_rows": train_rows, **figures})
        for order, frame in enumerate(answers):
            self._answers.append(frame.assign(id=questions["id"], order=order, **labels))

    def save(self, predictions: StrPath, metrics: StrPath) -> None:
        table = pa.Table.from_pandas(pd.concat(self._answers), preserve_index=False)
        PREDICTIONS.write(predictions, table, {"reader": self._reader})
        save_metrics(metrics, self._records, self._reader)


def save_metrics(path: StrPath, records: Iterable[object], reader: Mapping[str, Any]) -> None:
    write_json(path, {"format": "metrics", "version": 1, "reader": reader, "records": [*records]})


def load_predictions(path: StrPath) -> pd.DataFrame:
    frame: pd.DataFrame = PREDICTIONS.open(path).read().to_pandas()
    return frame
