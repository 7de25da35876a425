"""How well a candidate's sentence matches the question, word for word.

Nothing here sees a sentence's place or length, or the question's case or wording: those would
give away the data set, or the generator that wrote a distractor.
"""

from collections.abc import Iterator
from itertools import pairwise

from spanrank.data.words import content_words
from spanrank.features.slate import Slate, slot_by_slot

_NEGATIONS = frozenset(content_words("not no never none cannot neither nor without"))
_NEARBY_CHARACTERS = 40

_OF_SENTENCE = (
    *("sentence_match", "best_other_match", "match_lead", "pair_match", "words_missing"),
    *("words_found_elsewhere", "numbers_missing", "negation_differs"),
)
_OF_SPAN = ("nearby_match", "answer_words", "answer_in_question", "cuts_a_word", "leaves_sentence")
_OF_QUESTION = ("words_not_in_passage", "best_span_match")


def _rows(slate: Slate) -> Iterator[tuple[float, ...]]:
    passage, context, asked = slate.passage, slate.example.context, set(slate.asked)
    of_sentence = {n: _of_sentence(slate, asked, n) for n in set(slate.sentences)}
    of_question = len(asked - passage.vocabulary), slate.matches[slate.sentences[0]]
    # Most spans share a start or an end with another, and so the text on that side.
    asked_in: dict[str, set[str]] = {}
    for candidate, n in zip(slate.candidates, slate.sentences, strict=True):
        text, own = candidate.text, content_words(candidate.text)
        _, start, end, _, _ = candidate if text else slate.reading.spans[0]
        low, high = passage.sentences[n]
        before = context[max(start - _NEARBY_CHARACTERS, low) : start]
        after = context[end : min(end + _NEARBY_CHARACTERS, high)]
        for side in (before, after):
            if side not in asked_in:
                asked_in[side] = asked.intersection(content_words(side))
        yield (
            *of_sentence[n],
            len(asked_in[before] | asked_in[after]) / (len(asked) or 1),
            len(text.split()),
            sum(map(asked.__contains__, own)) / (len(own) or 1),
            before[-1:].isalnum() or after[:1].isalnum(),
            end > high,
            *of_question,
        )


def _of_sentence(slate: Slate, asked: set[str], n: int) -> tuple[float, ...]:
    passage, matches = slate.passage, slate.matches
    missing, pairs = asked - passage.words[n], set(pairwise(slate.asked))
    best_other = max([0, *matches[:n], *matches[n + 1 :]])
    return (
        matches[n],
        best_other,
        matches[n] - best_other,
        len(pairs & passage.word_pairs[n]) / (len(pairs) or 1),
        len(missing),
        len(missing & passage.vocabulary),
        sum(word[0].isdigit() for word in missing),
        asked.isdisjoint(_NEGATIONS) != passage.words[n].isdisjoint(_NEGATIONS),
    )


features = slot_by_slot((*_OF_SENTENCE, *_OF_SPAN, *_OF_QUESTION), _rows)
