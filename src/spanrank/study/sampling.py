"""The rows that a run trains on and is tested on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from spanrank.data.example import fingerprint
from spanrank.data.files import StrPath
from spanrank.features.matrix import FeatureMatrix, load_matrix

Mask = NDArray[np.bool_]


@dataclass(frozen=True, kw_only=True)
class Sampling:
    """At most `cap` rows train from each data set other than the `original`.

    The random split trains on exactly as many rows of each set as the split by article does, so
    that the two differ only in what leaks.
    """

    split: str
    original: str
    cap: int | None
    seed: int

    def sides(self, name: str, questions: pd.DataFrame) -> tuple[Mask, Mask]:
        stored = questions["split"].to_numpy()
        count = int((stored == "train").sum())
        if self.cap is not None and name != self.original:
            count = min(count, self.cap)
        eligible = stored != "control" if self.split == "random" else stored == "train"
        shuffled = np.argsort([fingerprint(self.seed, "row", id) for id in questions["id"]])
        train = np.zeros(len(questions), bool)
        train[shuffled[eligible[shuffled]][:count]] = True
        return train, eligible & ~train if self.split == "random" else stored == "test"

    def training(
        self, files: Mapping[str, StrPath], groups: Iterable[str] = ()
    ) -> dict[str, FeatureMatrix]:
        return self._load(files, groups, side=0)

    def testing(
        self, files: Mapping[str, StrPath], groups: Iterable[str] = ()
    ) -> dict[str, FeatureMatrix]:
        return self._load(files, groups, side=1)

    def _load(
        self, files: Mapping[str, StrPath], groups: Iterable[str], side: int
    ) -> dict[str, FeatureMatrix]:
        matrices = ((name, load_matrix(file, groups)) for name, file in files.items())
        return {name: m.take(self.sides(name, m.questions)[side]) for name, m in matrices}
