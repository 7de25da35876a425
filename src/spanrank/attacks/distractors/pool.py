"""The fake answers and names that one split offers."""

import math
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy.language import Language

from spanrank.attacks.distractors.kinds import NAMES, Kind
from spanrank.attacks.distractors.lexicon import ARTICLES
from spanrank.attacks.distractors.phrases import Phrase, read_phrases
from spanrank.attacks.distractors.vocabulary import Vocabulary
from spanrank.data.example import Example

_LONGEST_ANSWER = 6  # Words. Longer answers belong too plainly to their own article.
_DRAWS = 60
_OTHER_NUMBER = 0.3  # Added to the distance of a plural from a singular.
_SYNONYM_SIMILARITY = 0.75
# A small pool may lack a kind; these stand in for it.
_STAND_INS = {
    Kind.DAY: Kind.YEAR,
    Kind.PERIOD: Kind.YEAR,
    Kind.QUANTITY: Kind.COUNT,
    Kind.PERSON: Kind.NAME,
    Kind.PLACE: Kind.NAME,
    Kind.GERUND: Kind.NOUN,
    Kind.ADJECTIVE: Kind.NOUN,
    Kind.ADVERB: Kind.NOUN,
}


class Pool:
    """The order of `examples` makes no difference."""

    def __init__(self, parser: Language, examples: Sequence[Example]) -> None:
        self.words = Vocabulary(parser.vocab, {(e.title, e.context) for e in examples})
        answers = [
            (example, answer)
            for example in sorted(examples, key=lambda e: (e.id, e.question))
            for answer in (example.answers or ())[:1]
            if answer.start is not None and len(answer.text.split()) <= _LONGEST_ANSWER
        ]
        self._phrases: dict[tuple[Kind, str], list[Phrase]] = defaultdict(list)
        for phrase in read_phrases(parser, answers):
            first, last = phrase.text.split()[0], phrase.text.split()[-1]
            if (
                phrase.kind is Kind.NOUN
                and first not in ARTICLES
                and self.words.needs_article(last)
            ):
                continue
            if phrase.tidy and phrase.opening in {"", "in", "on", "to", "by"}:
                for topic in {"", phrase.topic}:
                    self._phrases[phrase.kind, topic].append(phrase)

    def fakes(self, kind: Kind, true: Phrase, rng: random.Random) -> Iterator[Phrase]:
        """Yield a random few answers from other articles, those most like `true` first.

        Answers to questions on the same noun ("which river") come before all others.
        """
        keys = [(kind, true.topic), (kind, ""), (_STAND_INS.get(kind, kind), "")]
        for key in dict.fromkeys(keys):
            phrases = self._phrases.get(key, [])
            drawn = [
                phrase
                for phrase in rng.sample(phrases, min(len(phrases), _DRAWS))
                if phrase.title != true.title
                and (key[0] is not Kind.ADJECTIVE or phrase.text.islower() == true.text.islower())
            ]
            yield from sorted(drawn, key=lambda phrase: _distance(phrase, true))


def _distance(fake: Phrase, true: Phrase) -> float:
    if fake.vector is None or true.vector is None:
        return abs(_magnitude(fake.text) - _magnitude(true.text))
    similarity = round(float(fake.vector @ true.vector), 3)
    may_be_synonym = similarity > _SYNONYM_SIMILARITY and fake.kind not in NAMES
    return 2 if may_be_synonym else 1 - similarity + _OTHER_NUMBER * (fake.plural != true.plural)


def _magnitude(text: str) -> float:
    numbers = re.findall(r"\d{1,15}", text.replace(",", ""))
    return math.log1p(max(map(int, numbers), default=5)) + 14 * ("illion" in text)
