"""The candidates that the ranker chooses from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from spanrank.data.candidate import Candidate, Reading
from spanrank.data.example import Example
from spanrank.data.reread_store import Reread, Rereads
from spanrank.data.sentences import sentence_index
from spanrank.data.words import Passage, index_passage

MISSING = float("nan")


@dataclass(frozen=True, slots=True, kw_only=True)
class Slate:
    """Slot 0 is always "no answer". The reader's spans follow, then those of re-reading.

    A span that the first reading did not find has missing logits.
    """

    example: Example
    reading: Reading
    rereads: Mapping[int, Reread]  # By sentence.
    without_rivals: Sequence[tuple[str, float]]
    passage: Passage
    candidates: Sequence[Candidate]
    sentences: Sequence[int]  # Of each slot; "no answer" has that of the span that it opposes.


# A ranker feature group gives, by name, one value a slot or one for the whole question.
SlateFeatures = Callable[[Slate], dict[str, Any]]


def make_slate(example: Example, reading: Reading, rereads: Rereads, k: int) -> Slate:
    passage = index_passage(example.context)
    known = {(span.start, span.end): span for span in reading.spans}
    spans = dict(list(known.items())[: k - 1])
    for sentence in sorted(rereads.sentences, key=lambda sentence: -sentence.margin):
        found = sentence.spans[0]
        place = found.start, found.end
        spans[place] = known.get(place, found._replace(start_logit=MISSING, end_logit=MISSING))
    sentences = [sentence_index(passage.sentences, start) for start, _ in spans]
    return Slate(
        example=example,
        reading=reading,
        rereads={sentence_index(passage.sentences, r.start): r for r in rereads.sentences},
        without_rivals=rereads.without_rivals,
        passage=passage,
        candidates=[reading.no_answer, *spans.values()],
        sentences=[sentences[0] if sentences else 0, *sentences],
    )
