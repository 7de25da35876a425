"""The ranker's features: one row a question, with a fixed number of candidate slots."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from spanrank.data.files import StrPath
from spanrank.data.parquet import ParquetFormat

SLATES = ParquetFormat("ranker features", 1)


@dataclass(frozen=True, kw_only=True)
class SlateMatrix:
    """An empty slot has the offsets -1. `em` and `f1` are NaN there, and for unlabelled rows."""

    names: Sequence[str]
    values: NDArray[np.float32]  # (questions, slots, features)
    offsets: NDArray[np.int32]  # (questions, slots, 2)
    texts: NDArray[np.object_]  # (questions, slots)
    has_words: NDArray[np.bool_]  # (questions, slots): false for "", "." and "the".
    em: NDArray[np.float64]  # (questions, slots)
    f1: NDArray[np.float64]  # (questions, slots)

    def __len__(self) -> int:
        return len(self.values)

    @property
    def real(self) -> NDArray[np.bool_]:
        return self.offsets[:, :, 0] >= 0

    def feature(self, name: str) -> NDArray[np.float32]:
        return self.values[:, :, self.names.index(name)]

    def take(self, rows: Any) -> "SlateMatrix":
        return SlateMatrix(names=self.names, **{n: getattr(self, n)[rows] for n in _ARRAYS})


_ARRAYS = [field.name for field in fields(SlateMatrix)][1:]


def stack_slates(matrices: Iterable[SlateMatrix]) -> SlateMatrix:
    parts = list(matrices)
    arrays = {name: np.concatenate([getattr(part, name) for part in parts]) for name in _ARRAYS}
    return SlateMatrix(names=parts[0].names, **arrays)


def save_slates(path: StrPath, matrix: SlateMatrix, header: Mapping[str, Any]) -> None:
    arrays = {name: getattr(matrix, name) for name in _ARRAYS}
    columns = {
        name: pa.FixedSizeListArray.from_arrays(array.ravel(), array[0].size)
        for name, array in arrays.items()
    }
    shapes = {name: array.shape[1:] for name, array in arrays.items()}
    SLATES.write(path, pa.table(columns), {**header, "names": matrix.names, "shapes": shapes})


def load_slates(path: StrPath) -> SlateMatrix:
    header, table = SLATES.header(path), SLATES.open(path).read()
    flat = {n: table[n].combine_chunks().flatten().to_numpy(zero_copy_only=False) for n in _ARRAYS}
    arrays = {name: flat[name].reshape(-1, *shape) for name, shape in header["shapes"].items()}
    return SlateMatrix(names=header["names"], **arrays)
