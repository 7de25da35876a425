"""What the reader's own scores say about a candidate, and how far its other spans agree."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from spanrank.data.candidate import Candidate
from spanrank.evaluation.squad import answer_words
from spanrank.features.probabilities import softmax
from spanrank.features.slate import MISSING, Features, Slate

Words = tuple[str, ...]


def features(slates: Sequence[Slate]) -> Features:
    sizes = np.array([len(slate.candidates) for slate in slates], int)
    owner, firsts = np.repeat(np.arange(len(slates)), sizes), np.cumsum(sizes) - sizes
    numbers: dict[Words, int] = {}
    # (slots, 1) arrays of all slates' slots, and (slots, spans) arrays of their readings' spans.
    slots = _columns((slate.candidates for slate in slates), numbers)
    start, end, start_logit, end_logit, text = slots[:, :, None]
    starts, ends, start_logits, end_logits, texts = _padded_spans(slates, numbers)[:, owner]
    no_answer = np.array([slate.reading.no_answer.score for slate in slates])[owner]
    score, scores = (start_logit + end_logit).ravel(), start_logits + end_logits
    # Softened, since the reader gives its first span nearly all of its probability.
    question_shares = softmax(scores[firsts], temperature=2.0)
    shares = question_shares[owner]

    shared = np.maximum(np.minimum(end, ends) - np.maximum(start, starts), 0)
    overlap = 2 * shared / (end - start + ends - starts)
    bounds = (s.passage.sentences[n] for s in slates for n in s.sentences)
    low, high = np.fromiter(chain.from_iterable(bounds), int).reshape(-1, 2).T[:, :, None]
    same_text, same_sentence = text == texts, (starts >= low) & (starts < high)

    def share_of(weights: Any) -> Any:
        return (weights * shares).sum(1)

    def best_of(members: Any) -> Any:
        best = np.where(members, scores, -np.inf).max(1)
        return np.where(np.isfinite(best), best, MISSING)

    agreement, in_sentence = share_of(overlap), best_of(same_sentence)
    return {
        "is_no_answer": (end == 0).ravel(),
        "reader_score": score,
        "start_logit": start_logit.ravel(),
        "end_logit": end_logit.ravel(),
        "lead_over_best_span": score - scores[:, 0],
        "lead_over_no_answer": score - no_answer,
        "lead_over_other_answers": score - best_of((overlap == 0) & ~same_text),
        "lead_in_sentence": score - in_sentence,
        "sentence_lead": in_sentence - best_of(~same_sentence),
        "share_with_same_text": share_of(same_text),
        "share_with_same_start": share_of((start == starts) & (end > start)),
        "share_with_same_end": share_of(end == ends),
        "share_in_sentence": share_of(same_sentence),
        "agreement": agreement,
        "agreement_gap": agreement - np.maximum.reduceat(agreement, firsts)[owner],
        "overlap_with_best_span": overlap[:, 0],
        "best_span_score": scores[:, 0],
        "best_span_margin": scores[:, 0] - no_answer,
        "best_span_share": shares[:, 0],
        "span_entropy": -(question_shares * np.log(question_shares + 1e-12)).sum(1)[owner],
    }


def _columns(lists: Iterable[Sequence[Candidate]], numbers: dict[Words, int]) -> Any:
    """Return (5, candidates): offsets, logits, and a number that equal answers share."""
    texts, *columns = list(zip(*chain.from_iterable(lists), strict=True)) or [()] * 5
    answers = [numbers.setdefault(words, len(numbers)) for words in map(answer_words, texts)]
    return np.array([*columns, answers], float)


def _padded_spans(slates: Sequence[Slate], numbers: dict[Words, int]) -> Any:
    """Return (5, slates, spans). A pad lies before the passage and has no share."""
    counts = np.array([len(slate.reading.spans) for slate in slates], int)
    padded = np.empty((5, len(slates), counts.max(initial=1)))
    padded[:] = np.array([-2, -1, -np.inf, -np.inf, MISSING])[:, None, None]
    padded[:, np.arange(padded.shape[2]) < counts[:, None]] = _columns(
        (slate.reading.spans for slate in slates), numbers
    )
    return padded
