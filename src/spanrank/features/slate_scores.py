"""What the reader's own scores say about a candidate, and how far its other spans agree."""

from typing import Any

import numpy as np

from spanrank.evaluation.squad import answer_words
from spanrank.features.probabilities import softmax
from spanrank.features.slate import MISSING, Slate


def features(slate: Slate) -> dict[str, Any]:
    spans, no_answer = slate.reading.spans, slate.reading.no_answer.score
    # (slots, 1) and (spans,) arrays, so that comparing them gives (slots, spans).
    start, end, start_logit, end_logit = np.array([c[1:] for c in slate.candidates]).T[:, :, None]
    starts, ends, start_logits, end_logits = np.array([span[1:] for span in spans]).T
    score, scores = (start_logit + end_logit).ravel(), start_logits + end_logits
    # Softened, since the reader gives its first span nearly all of its probability.
    shares = softmax(scores, temperature=2.0)

    shared = np.maximum(np.minimum(end, ends) - np.maximum(start, starts), 0)
    overlap = 2 * shared / (end - start + ends - starts)
    texts = [answer_words(span.text) for span in spans]
    same_text = np.array([[answer_words(c.text) == t for t in texts] for c in slate.candidates])
    low, high = np.array([slate.passage.sentences[n] for n in slate.sentences]).T[:, :, None]
    same_sentence = (starts >= low) & (starts < high)
    agreement = overlap @ shares
    rival = np.where((overlap == 0) & ~same_text, scores, -np.inf).max(1)
    in_sentence = np.where(same_sentence, scores, -np.inf).max(1)
    elsewhere = np.where(same_sentence, -np.inf, scores).max(1)

    def finite(values: Any) -> Any:
        return np.where(np.isfinite(values), values, MISSING)

    return {
        "is_no_answer": np.arange(len(score)) == 0,
        "reader_score": score,
        "start_logit": start_logit.ravel(),
        "end_logit": end_logit.ravel(),
        "lead_over_best_span": score - scores[0],
        "lead_over_no_answer": score - no_answer,
        "lead_over_other_answers": score - finite(rival),
        "lead_in_sentence": score - finite(in_sentence),
        "sentence_lead": finite(in_sentence) - finite(elsewhere),
        "share_with_same_text": same_text @ shares,
        "share_with_same_start": ((start == starts) & (end > start)) @ shares,
        "share_with_same_end": (end == ends) @ shares,
        "share_in_sentence": same_sentence @ shares,
        "agreement": agreement,
        "agreement_gap": agreement - agreement.max(),
        "overlap_with_best_span": overlap[:, 0],
        "best_span_score": scores[0],
        "best_span_margin": scores[0] - no_answer,
        "best_span_share": shares[0],
        "span_entropy": -np.sum(shares * np.log(shares + 1e-12)),
    }
