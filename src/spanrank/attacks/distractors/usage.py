"""How passages use a noun: after a determiner, or bare."""

import re
from collections import Counter
from collections.abc import Iterable

from spacy.lang.en.stop_words import STOP_WORDS

from spanrank.attacks.distractors.lexicon import PREPOSITIONS, word_set

_DETERMINERS = word_set("the a an this its his her their each every another any 's ’s")
_BOUNDARIES = (STOP_WORDS | PREPOSITIONS | _DETERMINERS) - word_set(
    "first last third own same whole full top part name side amount front back call"
)
_TOKEN = re.compile(r"['’]s\b|\w+(?:[-–]\w+)*|\S")
_LONGEST_PHRASE = 4


class Usage:
    """Counts from word order alone, since parsing every passage would take minutes."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.determined: Counter[str] = Counter()
        self.bare: Counter[str] = Counter()
        # A word and the noun straight after it: "in total", "take place", "the Rhine".
        self.pairs: set[tuple[str, str]] = set()
        for text in texts:
            self._read([".", *_TOKEN.findall(text), "."])

    def bare_share(self, noun: str, least: int = 1) -> float | None:
        """Return how often it has no determiner, or None if it is seen under `least` times."""
        seen = self.determined[noun] + self.bare[noun]
        return self.bare[noun] / seen if seen >= least else None

    def _read(self, words: list[str]) -> None:
        for at, word in enumerate(words[:-1]):
            following = words[at + 1]
            if not word.isalpha() or word.lower() in _BOUNDARIES:
                continue
            if not (_is_boundary(following) or following.endswith("ed")):
                continue
            start = at
            while at - start < _LONGEST_PHRASE and _modifies(words[start - 1], word):
                start -= 1
            before = words[start - 1].lower()
            if before in _DETERMINERS:
                self.determined[word] += 1
            elif before in PREPOSITIONS or (before == "." and following not in {".", ","}):
                self.bare[word] += 1
            if not _is_boundary(words[at - 1]) or words[at - 1].lower() in PREPOSITIONS | {"the"}:
                self.pairs.add((words[at - 1].lower(), word))


def _is_boundary(word: str) -> bool:
    return word.lower() in _BOUNDARIES or not word[0].isalnum()


def _modifies(word: str, noun: str) -> bool:
    if _is_boundary(word):
        return False
    return not word.islower() or (noun.islower() and not word.endswith(("ed", "s")))
