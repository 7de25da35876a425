"""Turn readings into the ranker's features."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from spanrank.data.candidate import Reading
from spanrank.data.candidate_store import CANDIDATES, load_readings
from spanrank.data.example import Example
from spanrank.data.example_store import load_examples
from spanrank.data.files import StrPath
from spanrank.data.pairing import check_same_questions
from spanrank.data.reread_store import Rereads, load_rereads
from spanrank.evaluation.squad import answer_words, score_answer
from spanrank.features import slate_rereads, slate_scores, slate_words
from spanrank.features.slate import Slate, SlateFeatures, make_slate
from spanrank.features.slate_matrix import SlateMatrix, save_slates, stack_slates

_SINGLE_PASS: list[SlateFeatures] = [slate_scores.features, slate_words.features]
FEATURE_SETS: dict[str, list[SlateFeatures]] = {
    "single_pass": _SINGLE_PASS,
    "rereads": [*_SINGLE_PASS, slate_rereads.features, slate_rereads.without_rivals],
}
_SLOTS_FOR_REREADS = 3
_SLATES_AT_ONCE = 64  # Few enough for the arrays and the normalised texts to stay in their caches.
_UNLABELLED = np.nan, np.nan


def slate_matrix(slates: Sequence[Slate], groups: Sequence[SlateFeatures], k: int) -> SlateMatrix:
    starts = range(0, max(len(slates), 1), _SLATES_AT_ONCE)
    return stack_slates(_matrix(slates[n : n + _SLATES_AT_ONCE], groups, k) for n in starts)


def _matrix(slates: Sequence[Slate], groups: Sequence[SlateFeatures], k: int) -> SlateMatrix:
    sizes = np.array([len(slate.candidates) for slate in slates], int)
    real = np.arange(k + _SLOTS_FOR_REREADS) < sizes[:, None]
    candidates = [candidate for slate in slates for candidate in slate.candidates]

    def by_slot(flat: Any, slots: Any, empty: Any, dtype: Any) -> Any:
        array = np.full((*real.shape, *np.shape(flat)[1:]), empty, dtype)
        array[slots] = flat
        return array

    # An empty passage has "no answer" alone, and no features.
    read = [slate for slate in slates if slate.reading.spans]
    features = {name: values for group in groups for name, values in group(read).items()}
    scores = [
        _UNLABELLED if s.example.answers is None else score_answer(c.text, s.example.gold_texts)
        for s in slates
        for c in s.candidates
    ]
    em, f1 = np.array(scores).reshape(-1, 2).T
    offsets = np.array([[c.start for c in candidates], [c.end for c in candidates]]).T
    return SlateMatrix(
        names=list(features),
        values=by_slot(np.stack([*features.values()], 1), real & real[:, 1:2], np.nan, np.float32),
        offsets=by_slot(offsets, real, -1, np.int32),
        texts=by_slot(np.array([c.text for c in candidates], object), real, "", object),
        has_words=by_slot([bool(answer_words(c.text)) for c in candidates], real, False, bool),
        em=by_slot(em, real, np.nan, float),
        f1=by_slot(f1, real, np.nan, float),
    )


def build_slates(
    examples: Sequence[Example],
    readings: Sequence[Reading],
    rereads: Sequence[Rereads] | None,
    k: int,
) -> SlateMatrix:
    rows = zip(examples, readings, rereads or [Rereads()] * len(examples), strict=True)
    groups = FEATURE_SETS["single_pass" if rereads is None else "rereads"]
    return slate_matrix([make_slate(*row, k) for row in rows], groups, k)


def write_slates(
    dataset: StrPath,
    candidates: Sequence[StrPath],
    rereads: Sequence[StrPath],
    output: StrPath,
    *,
    k: int,
) -> None:
    examples, readings = load_examples(dataset), list(load_readings(candidates))
    check_same_questions(examples, [reading.id for reading in readings], candidates)
    sentences = dict(load_rereads(rereads))
    if rereads:
        check_same_questions(examples, list(sentences), rereads)
    matrix = build_slates(examples, readings, list(sentences.values()) if rereads else None, k)
    save_slates(output, matrix, {"reader": CANDIDATES.header(candidates[0])["reader"], "k": k})
