"""Lengths in words: of the question (q), the context (c) and each candidate (l)."""

import numpy as np

from spanrank.features.batch import Group

GROUPS: dict[str, Group] = {
    "q": lambda batch: np.array([[len(e.question.split())] for e in batch.examples], float),
    "c": lambda batch: np.array([[len(e.context.split())] for e in batch.examples], float),
    "l": lambda batch: batch.per_candidate(lambda candidate: len(candidate.text.split())),
}
