"""Turn readings into the ranker's features."""

from collections.abc import Sequence

import numpy as np

from spanrank.data.candidate import Candidate, Reading
from spanrank.data.candidate_store import CANDIDATES, load_readings
from spanrank.data.example import Example
from spanrank.data.example_store import load_examples
from spanrank.data.files import StrPath
from spanrank.data.pairing import check_same_questions
from spanrank.data.reread_store import Rereads, load_rereads
from spanrank.evaluation.squad import score_answer
from spanrank.features import slate_rereads, slate_scores, slate_words
from spanrank.features.slate import Slate, SlateFeatures, make_slate
from spanrank.features.slate_matrix import SlateMatrix, save_slates

_SINGLE_PASS: list[SlateFeatures] = [slate_scores.features, slate_words.features]
FEATURE_SETS: dict[str, list[SlateFeatures]] = {
    "single_pass": _SINGLE_PASS,
    "rereads": [*_SINGLE_PASS, slate_rereads.features, slate_rereads.without_rivals],
}
_SLOTS_FOR_REREADS = 3


def slate_matrix(slates: Sequence[Slate], groups: Sequence[SlateFeatures], k: int) -> SlateMatrix:
    names = [name for group in groups for name in group(_ANY_SLATE)]
    shape = len(slates), k + _SLOTS_FOR_REREADS
    values = np.full((*shape, len(names)), np.nan, np.float32)
    offsets = np.full((*shape, 2), -1, np.int32)
    texts = np.full(shape, "", object)
    scores = np.full((*shape, 2), np.nan)
    for row, slate in enumerate(slates):
        size = len(slate.candidates)
        offsets[row, :size] = [(c.start, c.end) for c in slate.candidates]
        texts[row, :size] = [candidate.text for candidate in slate.candidates]
        if slate.example.answers is not None:
            golds = slate.example.gold_texts
            scores[row, :size] = [score_answer(c.text, golds) for c in slate.candidates]
        if slate.reading.spans:  # An empty passage has "no answer" alone, and no features.
            columns = (values for group in groups for values in group(slate).values())
            for column, feature in enumerate(columns):
                values[row, :size, column] = feature
    em, f1 = scores[..., 0], scores[..., 1]
    return SlateMatrix(names=names, values=values, offsets=offsets, texts=texts, em=em, f1=f1)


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


# The groups name their features as they compute them, so one is computed to learn the names.
_ANY_SLATE = make_slate(
    Example(id="", question="a", context="b", answers=None),
    Reading(id="", spans=(Candidate("b", 0, 1, 0, 0),), no_answer=Candidate("", 0, 0, 0, 0)),
    Rereads(),
    k=2,
)
