"""What the reader says when it sees a candidate's sentence alone, or its rivals removed."""

from collections.abc import Iterator, Mapping

from spanrank.data.reread_store import Reread
from spanrank.features.slate import MISSING, Slate, slot_by_slot

_FAR_BEHIND = -30.0  # The margin of a span that is not among the few best.

_OF_SENTENCE = (
    *("alone_sentence_margin", "alone_sentence_lead", "alone_gap_to_best"),
    *("look_alike_margin", "look_alike_match"),
)
_OF_SPAN = ("alone_score", "alone_margin", "alone_lead", "alone_overlap")
_OF_QUESTION = ("best_alone_margin", "best_alone_lift", "best_alone_match")


def _alone_rows(slate: Slate) -> Iterator[tuple[float, ...]]:
    rereads, no_answer = slate.rereads, slate.reading.no_answer.score
    margins = {n: sentence.margin for n, sentence in rereads.items()}
    if not margins:
        yield from [(MISSING,) * len(_ALONE)] * len(slate.candidates)
        return
    best = max(margins, key=margins.__getitem__)
    first_margin = slate.reading.spans[0].score - no_answer
    of_question = margins[best], margins[best] - first_margin, slate.matches[best]
    sentences = [best, *slate.sentences[1:]]  # "No answer" must beat the one that does best alone.
    of_sentence = {n: _of_sentence(slate, margins, n) for n in set(sentences)}
    for candidate, n in zip(slate.candidates, sentences, strict=True):
        of_span = (MISSING,) * len(_OF_SPAN)
        if n in rereads:
            span = candidate if candidate.text else rereads[n].spans[0]
            of_span = _of_span(rereads[n], span.start, span.end)
        lift = of_span[1] - (candidate.score - no_answer)
        yield (*of_sentence[n], *of_span, lift, *of_question)


def _of_sentence(slate: Slate, margins: Mapping[int, float], n: int) -> tuple[float, ...]:
    margin = margins.get(n, MISSING)
    others = [(slate.matches[other], margins[other]) for other in margins if other != n]
    look_alike_match, look_alike_margin = max(others, default=(MISSING, MISSING))
    lead = margin - max((other for _, other in others), default=MISSING)
    return margin, lead, margin - max(margins.values()), look_alike_margin, look_alike_match


def _of_span(alone: Reread, start: int, end: int) -> tuple[float, ...]:
    top, score = alone.spans[0], MISSING
    for span in alone.spans:
        if span.start == start and span.end == end:
            score = span.score
    shared = max(min(end, top.end) - max(start, top.start), 0)
    overlap = 2 * shared / (end - start + top.end - top.start)
    return score, score - alone.no_answer.score, score - top.score, overlap


def _without_rivals_rows(slate: Slate) -> Iterator[tuple[float, ...]]:
    margins = dict(reversed(slate.without_rivals))  # A text that occurs twice keeps its best.
    best = max(margins.values(), default=MISSING)
    unranked = _FAR_BEHIND if margins else MISSING
    lift = best - (slate.reading.spans[0].score - slate.reading.no_answer.score)
    yield best, best, lift
    for candidate in slate.candidates[1:]:
        yield margins.get(candidate.text, unranked), best, lift


_ALONE = (*_OF_SENTENCE, *_OF_SPAN, "alone_lift", *_OF_QUESTION)
features = slot_by_slot(_ALONE, _alone_rows)
without_rivals = slot_by_slot(
    ("margin_without_rivals", "best_without_rivals", "lift_without_rivals"), _without_rivals_rows
)
