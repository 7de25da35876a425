"""A stored feature matrix: one row a question, with its labels and one column a feature group."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from spanrank.data.files import StrPath
from spanrank.data.parquet import ParquetFormat

FEATURES = ParquetFormat("features", 1)
GROUP_PREFIX = "feature:"


@dataclass(frozen=True)
class FeatureMatrix:
    questions: pd.DataFrame  # The columns of `labels.label_question`.
    groups: dict[str, NDArray[np.float32]]
    header: dict[str, Any]

    def columns(self, groups: Iterable[str]) -> NDArray[np.float32]:
        return np.hstack([self.groups[name] for name in groups])

    def take(self, rows: NDArray[np.bool_]) -> "FeatureMatrix":
        groups = {name: matrix[rows] for name, matrix in self.groups.items()}
        return FeatureMatrix(self.questions[rows].reset_index(drop=True), groups, self.header)


def load_matrix(path: StrPath, groups: Iterable[str] = ()) -> FeatureMatrix:
    """Read the labels, and only the feature groups that are named."""
    file = FEATURES.open(path)
    labels = [name for name in file.schema_arrow.names if not name.startswith(GROUP_PREFIX)]
    matrices = {}
    for name in set(groups):
        column = file.read([GROUP_PREFIX + name]).column(0).combine_chunks()
        matrices[name] = column.flatten().to_numpy().reshape(len(column), -1)
    return FeatureMatrix(file.read(labels).to_pandas(), matrices, FEATURES.header(path))


def stack(matrices: Iterable[FeatureMatrix]) -> FeatureMatrix:
    parts = list(matrices)
    groups = {name: np.vstack([part.groups[name] for part in parts]) for name in parts[0].groups}
    questions = pd.concat([part.questions for part in parts], ignore_index=True)
    return FeatureMatrix(questions, groups, parts[0].header)
