"""The fake answers and names that one split offers."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy.language import Language

from spanrank.attacks.distractors.names import Names
from spanrank.attacks.distractors.phrases import Kind, Phrase, read_phrases
from spanrank.data.example import Example

_LONGEST_ANSWER = 6  # Words. Longer answers belong too plainly to their own article.
_DRAWS = 25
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
        self.names = Names(parser.vocab, {(e.title, e.context) for e in examples})
        answers = [
            (example, answer)
            for example in sorted(examples, key=lambda e: (e.id, e.question))
            for answer in (example.answers or ())[:1]
            if answer.start is not None and len(answer.text.split()) <= _LONGEST_ANSWER
        ]
        self._phrases: dict[tuple[Kind, str], list[Phrase]] = defaultdict(list)
        for phrase in read_phrases(parser, answers):
            if phrase.tidy and phrase.opening in {"", "in", "on", "to", "by"}:
                for topic in {"", phrase.topic}:
                    self._phrases[phrase.kind, topic].append(phrase)

    def fakes(self, kind: Kind, true: Phrase, rng: random.Random) -> Iterator[Phrase]:
        """Yield some answers from other articles, first those to questions on the same noun."""
        keys = [(kind, true.topic), (kind, ""), (_STAND_INS.get(kind, kind), "")]
        for key in dict.fromkeys(keys):
            phrases = self._phrases.get(key, [])
            for phrase in rng.sample(phrases, min(len(phrases), _DRAWS)):
                same_case = phrase.text.islower() == true.text.islower()
                if phrase.title != true.title and (same_case or key[0] is not Kind.ADJECTIVE):
                    yield phrase
