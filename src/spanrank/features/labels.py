"""How right each of the reader's candidates is."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from spanrank.data.candidate import Candidate, Reading
from spanrank.data.example import Example
from spanrank.evaluation.squad import score_answer


def label_question(
    example: Example, reading: Reading, ranked: Sequence[Candidate], k: int
) -> dict[str, Any]:
    """Return the question's row of a feature file. `em` and `f1` are padded to k with NaN."""
    golds = example.gold_texts
    scores = np.full((k, 2), np.nan)
    scores[: len(ranked)] = [score_answer(candidate.text, golds) for candidate in ranked]
    span = reading.spans[0] if reading.spans else reading.no_answer
    span_em, span_f1 = score_answer(span.text, golds)
    return {
        "id": example.id,
        "split": example.split,
        "passage": example.passage,
        "source_id": example.source_id,
        "answerable": bool(golds),
        "flag": reading.flag,
        "texts": [candidate.text for candidate in ranked],
        "em": scores[:, 0],
        "f1": scores[:, 1],
        "label": int(np.nanargmax(scores[:, 1])),  # The first of equals is the better rank.
        "reader_em": scores[0, 0],
        "reader_f1": scores[0, 1],
        "span_text": span.text,
        "span_em": span_em,
        "span_f1": span_f1,
        "no_answer_f1": score_answer("", golds)[1],
        "no_answer_margin": reading.no_answer.score - span.score if reading.spans else np.inf,
    }
