"""Names to put in place of a question's own: capitalised words from other articles."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from spacy.vocab import Vocab

from spanrank.attacks.distractors.lexicon import MONTHS, is_common_word, word_set

# A capitalised word that does not open a sentence.
_NAME = re.compile(r"(?<=[\w,] )[A-Z][^\W\d_]+(?![\w-])")
_PEOPLE = re.compile(r"(?:[iec]an|ese|ish|ic|French|Dutch|Greek|Roman|German|Norman|Muslim|Arab)$")
# Swapping within one of these would leave the meaning as it is.
_ALIASES = (
    word_set("US USA U.S. America American Americans States"),
    word_set("UK Britain British England English"),
    word_set("EU Europe European EC EEC"),
    word_set("Islam Islamic Islamist Muslim Muslims Islamists"),
    word_set("Holland Netherlands Dutch"),
    word_set("USSR Soviet Russia Russian"),
)
_NEIGHBOURS = 5


def unit_vector(vocab: Vocab, word: str) -> NDArray[np.float32]:
    vector = np.asarray(vocab.get_vector(word), dtype=np.float32)
    return vector / np.float32(np.linalg.norm(vector) or 1)


def is_name(word: str) -> bool:
    return word[0].isupper() and (word.isupper() or not is_common_word(word))


class Names:
    """Draws a near neighbour by word vector that has the same form: "Chinese" for "Korean"."""

    def __init__(self, vocab: Vocab, passages: Iterable[tuple[str, str]]) -> None:
        """`passages` are distinct (title, text) pairs."""
        self._vocab = vocab
        self._titles: dict[str, set[str]] = defaultdict(set)
        for title, text in passages:
            for word in _NAME.findall(text):
                self._titles[word].add(title)
        self._words: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._titles):
            if is_name(word) and word not in MONTHS and not vocab[word].is_stop:
                self._words[_form(word)].append(word)
        self._vectors = {
            form: np.stack([unit_vector(vocab, word) for word in words])
            for form, words in self._words.items()
        }
        self._ranked = lru_cache(maxsize=4096)(self._rank)

    def draw(self, word: str, title: str, avoid: str, rng: random.Random) -> str | None:
        """Return a name from an article other than `title` that is not in the text `avoid`."""
        aliases = next((group for group in _ALIASES if word in group), frozenset())
        found = []
        for other in self._ranked(word):
            is_variant = other in aliases or other[:4].lower() == word[:4].lower()
            if not is_variant and other[:6] not in avoid and self._titles[other] - {title}:
                found.append(other)
                if len(found) == _NEIGHBOURS:
                    break
        return rng.choice(found) if found else None

    def _rank(self, word: str) -> list[str]:
        form = _form(word)
        if form not in self._words:
            return []
        words = self._words[form]
        if not self._vocab.has_vector(word):
            return random.Random(word).sample(words, min(len(words), 60))
        # Rounded, so that the order of near ties does not hang on the processor.
        similarity = (self._vectors[form] @ unit_vector(self._vocab, word)).round(3)
        return [words[at] for at in np.argsort(-similarity, kind="stable")[:60]]


def _form(word: str) -> str:
    if word.isupper():
        return "numeral" if re.fullmatch("[IVX]+", word) else "acronym"
    if _PEOPLE.search(word):
        return "people"
    return "plural" if re.search(r"[^isuea]s$", word) else "plain"
