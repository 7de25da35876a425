"""The reader's logits (se), its probabilities (p; sp at a temperature) and their entropy (E)."""

import numpy as np

from spanrank.features.batch import Batch, Group, Matrix


def softmax(scores: Matrix, temperature: float = 1.0) -> Matrix:
    """Share each row's probability among its real scores. A pad (NaN) takes none and stays NaN."""
    weights = np.exp((scores - np.nanmax(scores, axis=-1, keepdims=True)) / temperature)
    shares: Matrix = weights / np.nansum(weights, axis=-1, keepdims=True)
    return shares


def _scores(batch: Batch) -> Matrix:
    return batch.per_candidate(lambda candidate: candidate.score)


def _entropy(batch: Batch) -> Matrix:
    p = softmax(_scores(batch))
    return -np.nansum(p * np.log(np.where(p > 0, p, 1)), axis=1).reshape(-1, 1)


def _logits(batch: Batch) -> Matrix:
    starts = batch.per_candidate(lambda candidate: candidate.start_logit)
    return np.hstack([starts, batch.per_candidate(lambda candidate: candidate.end_logit)])


GROUPS: dict[str, Group] = {
    "E": _entropy,
    "p": lambda batch: softmax(_scores(batch)),
    "se": _logits,
    "sp": lambda batch: softmax(_scores(batch), batch.temperature),
}
