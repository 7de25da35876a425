"""Ideas for the ranker that the library does not use, kept so that the ablation can be rerun."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import xgboost

from spanrank.calibrators.scorer import ScorerSettings
from spanrank.data.candidate import Candidate
from spanrank.data.reread_store import Rereads
from spanrank.data.sentences import Span
from spanrank.features.slate import MISSING, Slate, SlateFeatures, make_slate, slot_by_slot
from spanrank.features.slate_matrix import SlateMatrix
from spanrank.reader.reader import Reader


def without_new_spans(slate: Slate, k: int) -> Slate:
    return replace(slate, candidates=slate.candidates[:k], sentences=slate.sentences[:k])


def with_varied_spans(slate: Slate, k: int) -> Slate:
    """Move a span behind all others once three better ones overlap it."""

    def is_crowded(span: Candidate) -> bool:
        better = slate.reading.spans[: slate.reading.spans.index(span)]
        return sum(other.start < span.end and span.start < other.end for other in better) >= 3

    reading = replace(slate.reading, spans=tuple(sorted(slate.reading.spans, key=is_crowded)))
    return make_slate(
        slate.example, reading, Rereads(list(slate.rereads.values()), slate.without_rivals), k
    )


def fit_listwise(
    rows: SlateMatrix, settings: ScorerSettings, seed: int, weights: Any
) -> xgboost.Booster:
    """Cross-entropy between a softmax over a question's slots and their shares of the label."""
    real = rows.real
    labels = np.nan_to_num((rows.em + rows.f1) / 2) ** 2
    totals = labels.sum(1, keepdims=True)
    shares, counts = labels / np.maximum(totals, 1e-9), (totals > 0) * weights[:, None]

    def loss(margins: Any, _: Any) -> tuple[Any, Any]:
        scores = np.full(real.shape, -np.inf)
        scores[real] = margins
        p = np.exp(scores - scores.max(1, keepdims=True))
        p /= p.sum(1, keepdims=True)
        return ((p - shares) * counts)[real], (p * (1 - p) * counts + 1e-6)[real]

    data = xgboost.DMatrix(rows.values[real], feature_names=list(rows.names), nthread=1)
    options = {k: v for k, v in vars(settings).items() if k != "rounds"}
    return xgboost.train({**options, "seed": seed, "nthread": 1}, data, settings.rounds, obj=loss)


def neighbour_features(reader: Reader, slates: Sequence[Slate]) -> SlateFeatures:
    """Read each re-read sentence again with the one before it, which a pronoun may need."""
    wanted = [(slate, n) for slate in slates for n in slate.rereads if n > 0]
    texts = (
        replace(s.example, context=s.example.context[_joined(s.passage.sentences, n)])
        for s, n in wanted
    )
    margins = {}
    for (slate, n), reading in zip(wanted, reader.read(texts), strict=True):
        own_start = slate.passage.sentences[n][0] - slate.passage.sentences[n - 1][0]
        best = max((s.score for s in reading.spans if s.start >= own_start), default=MISSING)
        margins[slate.example.id, n] = best - reading.no_answer.score

    def rows(slate: Slate) -> list[tuple[float, float]]:
        # A first sentence has no neighbour, and a missing value would give its place away.
        known = {n: margins.get((slate.example.id, n), r.margin) for n, r in slate.rereads.items()}
        best = max(known.values(), default=MISSING)
        return [(known.get(n, MISSING), best) for n in slate.sentences]

    return slot_by_slot(("neighbour_margin", "best_neighbour_margin"), rows)


def _joined(sentences: Sequence[Span], n: int) -> slice:
    return slice(sentences[n - 1][0], sentences[n][1])


def without_top_features(reader: Reader, slates: Sequence[Slate]) -> SlateFeatures:
    """Read the passage again with the best span's sentence blanked out."""
    wanted = [slate for slate in slates if slate.rereads]
    cuts = [slate.passage.sentences[slate.sentences[0]] for slate in wanted]
    texts = (
        replace(s.example, context=s.example.context[:start] + s.example.context[end:].lstrip())
        for s, (start, end) in zip(wanted, cuts, strict=True)
    )
    readings = {reading.id: reading for reading in reader.read(texts) if reading.spans}

    def rows(slate: Slate) -> list[tuple[float, float]]:
        reading = readings.get(slate.example.id)
        spans = reversed(reading.spans) if reading else ()
        margins = {s.text: s.score - reading.no_answer.score for s in spans if reading}
        best = max(margins.values(), default=MISSING)
        return [(margins.get(c.text, MISSING), best) for c in slate.candidates]

    return slot_by_slot(("margin_without_top", "best_margin_without_top"), rows)
