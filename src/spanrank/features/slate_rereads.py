"""What the reader says when it sees a candidate's sentence alone, or its rivals removed."""

from typing import Any

from spanrank.features.slate import MISSING, Slate
from spanrank.features.slate_words import sentence_matches

_FAR_BEHIND = -30.0  # The margin of a span that is not among the few best.


def features(slate: Slate) -> dict[str, Any]:
    rereads, reading = slate.rereads, slate.reading
    matches = sentence_matches(slate)
    margins = {n: sentence.margin for n, sentence in rereads.items()}
    best = max(margins, key=margins.__getitem__, default=None)
    best_margin = MISSING if best is None else margins[best]

    rows = []
    for slot, (candidate, n) in enumerate(zip(slate.candidates, slate.sentences, strict=True)):
        if slot == 0 and best is not None:
            n = best  # "No answer" must beat the sentence that does best alone.
        others = [other for other in margins if other != n]
        look_alike = max(others, key=lambda other: (matches[other], margins[other]), default=None)
        margin = margins.get(n, MISSING)
        own_margin = lead = overlap = score = MISSING
        if n in rereads:
            top = rereads[n].spans[0]
            place = candidate[1:3] if slot else top[1:3]
            score = next((s.score for s in rereads[n].spans if s[1:3] == place), MISSING)
            own_margin, lead = score - rereads[n].no_answer.score, score - top.score
            shared = min(place[1], top.end) - max(place[0], top.start)
            overlap = 2 * max(shared, 0) / (place[1] - place[0] + top.end - top.start)
        rows.append(
            {
                "alone_sentence_margin": margin,
                "alone_sentence_lead": margin - max((margins[o] for o in others), default=MISSING),
                "alone_gap_to_best": margin - best_margin,
                "alone_score": score,
                "alone_margin": own_margin,
                "alone_lead": lead,
                "alone_overlap": overlap,
                "alone_lift": own_margin - (candidate.score - reading.no_answer.score),
                "look_alike_margin": MISSING if look_alike is None else margins[look_alike],
                "look_alike_match": MISSING if look_alike is None else matches[look_alike],
            }
        )
    return {
        **{name: [row[name] for row in rows] for name in rows[0]},
        "best_alone_margin": best_margin,
        "best_alone_lift": best_margin - (reading.spans[0].score - reading.no_answer.score),
        "best_alone_match": MISSING if best is None else matches[best],
    }


def without_rivals(slate: Slate) -> dict[str, Any]:
    margins = dict(reversed(slate.without_rivals))  # A text that occurs twice keeps its best.
    best = max(margins.values(), default=MISSING)
    unranked = _FAR_BEHIND if margins else MISSING
    first_margin = slate.reading.spans[0].score - slate.reading.no_answer.score
    return {
        "margin_without_rivals": [
            best,
            *(margins.get(c.text, unranked) for c in slate.candidates[1:]),
        ],
        "best_without_rivals": best,
        "lift_without_rivals": best - first_margin,
    }
