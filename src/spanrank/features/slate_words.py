"""How well a candidate's sentence matches the question, word for word.

Nothing here sees a sentence's place or length, or the question's case or wording: those would
give away the data set, or the generator that wrote a distractor.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from spanrank.data.words import content_words
from spanrank.features.slate import Slate

_NEGATIONS = frozenset(content_words("not no never none cannot neither nor without"))
_NEARBY_CHARACTERS = 40


def sentence_matches(slate: Slate) -> Any:
    """Return each sentence's share of the question's words; rare ones in the passage count more."""
    sentences = slate.passage.words
    asked = sorted(set(content_words(slate.example.question)))
    holds = np.array([[word in words for word in asked] for words in sentences], float)
    weights = 1 / np.sqrt(np.maximum(holds.sum(0), 1))
    return holds @ weights / max(weights.sum(), 1e-9)


def features(slate: Slate) -> dict[str, Any]:
    passage, context = slate.passage, slate.example.context
    question = content_words(slate.example.question)
    asked, asked_pairs = set(question), set(pairwise(question))
    matches = sentence_matches(slate)

    def of_sentence(n: int) -> dict[str, float]:
        missing = asked - passage.words[n]
        best_other = np.delete(matches, n).max(initial=0)
        return {
            "sentence_match": matches[n],
            "best_other_match": best_other,
            "match_lead": matches[n] - best_other,
            "pair_match": len(asked_pairs & passage.word_pairs[n]) / max(len(asked_pairs), 1),
            "words_missing": len(missing),
            "words_found_elsewhere": len(missing & passage.vocabulary),
            "numbers_missing": sum(word[0].isdigit() for word in missing),
            "negation_differs": bool(asked & _NEGATIONS) != bool(passage.words[n] & _NEGATIONS),
        }

    by_sentence = {n: of_sentence(n) for n in set(slate.sentences)}
    rows = []
    for candidate, n in zip(slate.candidates, slate.sentences, strict=True):
        own = content_words(candidate.text)
        span = candidate if candidate.text else slate.reading.spans[0]
        low, high = passage.sentences[n]
        before = context[max(span.start - _NEARBY_CHARACTERS, low) : span.start]
        after = context[span.end : min(span.end + _NEARBY_CHARACTERS, high)]
        rows.append(
            {
                **by_sentence[n],
                "nearby_match": len(asked.intersection(content_words(f"{before} {after}")))
                / max(len(asked), 1),
                "answer_words": len(candidate.text.split()),
                "answer_in_question": sum(word in asked for word in own) / max(len(own), 1),
                "cuts_a_word": before[-1:].isalnum() or after[:1].isalnum(),
                "leaves_sentence": span.end > high,
            }
        )
    return {
        **{name: [row[name] for row in rows] for name in rows[0]},
        "words_not_in_passage": len(asked - passage.vocabulary),
        "best_span_match": matches[slate.sentences[0]],
    }
