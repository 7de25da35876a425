"""Pooled states: the embedding output (v), the last layer (h) and the mean of all (A)."""

import numpy as np

from spanrank.features.batch import Batch, Group, Matrix


def _state(batch: Batch, row: int) -> Matrix:
    """A question that was not read, because its text is empty, has missing values."""
    width = max((r.states.shape[1] for r in batch.readings if r.states is not None), default=1)
    missing = np.full(width, np.nan)
    return np.stack([missing if r.states is None else r.states[row] for r in batch.readings])


def _layers_alone(batch: Batch) -> Matrix:
    return ((batch.layers + 1) * _state(batch, 2) - _state(batch, 0)) / batch.layers


GROUPS: dict[str, Group] = {
    "v": lambda batch: _state(batch, 0),
    "h": lambda batch: _state(batch, 1),
    "A": lambda batch: _state(batch, 2),
    "A_without_v": _layers_alone,
}
