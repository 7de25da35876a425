"""The candidates that the ranker chooses from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from math import fsum, sqrt

import numpy as np
from numpy.typing import NDArray

from spanrank.data.candidate import Candidate, Reading
from spanrank.data.example import Example
from spanrank.data.reread_store import Reread, Rereads
from spanrank.data.sentences import sentence_index
from spanrank.data.words import Passage, content_words, index_passage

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
    asked: Sequence[str]  # The question's content words.
    matches: Sequence[float]  # Each sentence's share of them.
    candidates: Sequence[Candidate]
    sentences: Sequence[int]  # Of each slot; "no answer" has that of the span that it opposes.


# A ranker feature group gives, by name, one value for each slot of each slate, in one flat array.
Features = dict[str, NDArray[np.float64]]
SlateFeatures = Callable[[Sequence[Slate]], Features]


def slot_by_slot(
    names: Sequence[str], rows_of: Callable[[Slate], Iterable[Sequence[float]]]
) -> SlateFeatures:
    """Make a group of a function that gives a row for each slot, in the order of `names`."""

    def features(slates: Sequence[Slate]) -> Features:
        rows = chain.from_iterable(map(rows_of, slates))
        values = np.fromiter(chain.from_iterable(rows), float).reshape(-1, len(names))
        return dict(zip(names, values.T, strict=True))

    return features


def make_slate(example: Example, reading: Reading, rereads: Rereads, k: int) -> Slate:
    passage = index_passage(example.context)
    known = {(span.start, span.end): span for span in reading.spans}
    spans = dict(list(known.items())[: k - 1])
    for sentence in sorted(rereads.sentences, key=lambda sentence: -sentence.margin):
        found = sentence.spans[0]
        place = found.start, found.end
        spans[place] = known.get(place) or Candidate(found.text, *place, MISSING, MISSING)
    asked = content_words(example.question)
    sentences = [sentence_index(passage.sentences, start) for start, _ in spans]
    return Slate(
        example=example,
        reading=reading,
        rereads={sentence_index(passage.sentences, r.start): r for r in rereads.sentences},
        without_rivals=rereads.without_rivals,
        passage=passage,
        asked=asked,
        matches=_sentence_matches(passage, set(asked)),
        candidates=[reading.no_answer, *spans.values()],
        sentences=[sentences[0] if sentences else 0, *sentences],
    )


def _sentence_matches(passage: Passage, asked: set[str]) -> list[float]:
    """Words that are rare in the passage count more."""
    held = [asked & words for words in passage.words]
    weights = {word: 1 / sqrt(sum(word in words for words in held) or 1) for word in asked}
    total = fsum(weights.values()) or 1
    return [fsum(map(weights.__getitem__, words)) / total for words in held]
