"""The rows that a ranker of the study trains on or is tested on."""

from collections.abc import Mapping, Sequence

import pandas as pd

from spanrank.data.files import StrPath
from spanrank.features.matrix import load_matrix
from spanrank.features.slate_matrix import SlateMatrix, load_slates

Files = Mapping[str, tuple[StrPath, StrPath]]  # By data set: its features and its ranker features.


def by_dataset(names: Sequence[str], features: Sequence[str], slates: Sequence[str]) -> Files:
    return dict(zip(names, zip(features, slates, strict=True), strict=True))


def load_side(files: Files, side: str) -> dict[str, tuple[pd.DataFrame, SlateMatrix]]:
    parts = {}
    for name, (features, slates) in files.items():
        questions = load_matrix(features).questions
        rows = (questions["split"] == side).to_numpy()
        parts[name] = questions[rows].reset_index(drop=True), load_slates(slates).take(rows)
    return parts
