"""Names, and words from other articles, to put in place of a question's own."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from enum import Enum, auto
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from spacy.vocab import Vocab

from spanrank.attacks.distractors.lexicon import (
    can_be_mass_noun,
    is_common_word,
    lemma,
    word_set,
)
from spanrank.attacks.distractors.names import NameForm
from spanrank.attacks.distractors.usage import Usage


class Form(Enum):
    """Words of one form can stand in each other's place."""

    NOUN = auto()
    MASS_NOUN = auto()
    PLURAL_NOUN = auto()
    ADJECTIVE = auto()


NATIONALITY = r"[A-Z][a-z]+(?:[iec]an|ese|ish|ic)|French|Dutch|Greek|Roman|German|Muslim|Arab|Swiss"
CLASSIFYING_ADJECTIVE = r"[a-z]{3,}(?:al|ic|ary|ar)"
_PHRASE_END = r"(?=[,.;)]| (?:and|in|to|is|was|were|are|has|had|with|for|as|by|at|on|from) )"
# The words around a word tell its form: tagging every passage would take minutes.
_CUES = {
    Form.NOUN: rf" an? ([a-z]{{4,}}){_PHRASE_END}",
    Form.MASS_NOUN: rf" of ([a-z]{{4,}}){_PHRASE_END}",
    Form.PLURAL_NOUN: rf" ([a-z]{{4,}}s){_PHRASE_END}",
    Form.ADJECTIVE: rf" ({CLASSIFYING_ADJECTIVE}) [a-z]{{5}}",
}
# Swapping within one of these would leave the meaning as it is.
_ALIASES = (
    word_set("US USA U.S. America American Americans Americas"),
    word_set("UK Britain British England English"),
    word_set("EU Europe European EC EEC"),
    word_set("Islam Islamic Islamism Islamist Muslim Muslims Islamists"),
    word_set("Holland Netherlands Dutch"),
    word_set("USSR Soviet Russia Russian"),
    word_set("France French"),
    word_set("Poland Polish Poles"),
)
_SYNONYM_SIMILARITY = 0.55  # A common word whose vector is nearer than this may mean the same.
_NEIGHBOURS = 5
_SHORTLIST = 60


def unit_vector(vocab: Vocab, word: str) -> NDArray[np.float32]:
    vector = np.asarray(vocab.get_vector(word), dtype=np.float32)
    return vector / np.float32(np.linalg.norm(vector) or 1)


def is_name(word: str) -> bool:
    return word[0].isupper() and (word.isupper() or not is_common_word(word))


class Vocabulary:
    """Draws a word's near neighbour, by word vector, among the words of one form."""

    def __init__(self, vocab: Vocab, passages: Collection[tuple[str, str]]) -> None:
        """`passages` are distinct (title, text) pairs."""
        self._vocab = vocab
        self._titles: dict[tuple[Form, str], set[str]] = defaultdict(set)
        self.usage = Usage(text for _, text in passages)
        self.attested: set[str] = set()
        for title, text in passages:
            self.attested.update(re.findall(r"[a-z]+", text.lower()))
            for key in _words_by_form(text):
                self._titles[key].add(title)
        self._words: dict[Form | NameForm, list[str]] = defaultdict(list)
        self._words.update({form: form.value.split() for form in NameForm})
        for form, word in sorted(self._titles, key=lambda key: key[1]):
            if _is_usable(form, word) and self._is_usual(form, word) and not vocab[word].is_stop:
                self._words[form].append(word)
        self._vectors = {
            form: np.stack([unit_vector(vocab, word) for word in words])
            for form, words in self._words.items()
        }
        self._ranked = lru_cache(maxsize=4096)(self._rank)

    def stands_bare(self, noun: str) -> bool:
        """Whether some passage uses the singular without an article, as in "of water"."""
        return (Form.MASS_NOUN, noun) in self._titles and self._is_usual(Form.MASS_NOUN, noun)

    def is_countable(self, noun: str) -> bool:
        """Whether "a" can go before it, by the dictionary or by the passages."""
        return not can_be_mass_noun(noun) or self.needs_article(noun)

    def needs_article(self, noun: str) -> bool:
        """Whether the passages use it after "a", and never bare."""
        return (Form.NOUN, noun) in self._titles and (Form.MASS_NOUN, noun) not in self._titles

    def neighbours(self, word: str, form: Form | NameForm, title: str, avoid: str) -> list[str]:
        """Return a few words that are not `title`'s alone, and that the text `avoid` lacks."""
        aliases = next((group for group in _ALIASES if word in group), frozenset())
        found = []
        for other in self._ranked(word, form):
            is_variant = other in aliases or other[:4].lower() == word[:4].lower()
            is_own = isinstance(form, Form) and self._titles[form, other] == {title}
            if not is_variant and not is_own and other[:6] not in avoid:
                found.append(other)
                if len(found) == _NEIGHBOURS:
                    break
        return found

    def _is_usual(self, form: Form, word: str) -> bool:
        """Whether the word mostly has, or lacks, an article as its form demands."""
        share = self.usage.bare_share(word)
        if share is None:
            return True
        if form is Form.NOUN:
            return share < 0.4
        return form is not Form.MASS_NOUN or (share >= 0.5 and can_be_mass_noun(word))

    def _rank(self, word: str, form: Form | NameForm) -> list[str]:
        words = self._words.get(form, [])
        if not words or not self._vocab.has_vector(word):
            return random.Random(word).sample(words, min(len(words), _SHORTLIST))
        # Rounded, so that the order of near ties does not hang on the processor.
        similarity = (self._vectors[form] @ unit_vector(self._vocab, word)).round(3)
        if isinstance(form, Form):
            similarity[similarity > _SYNONYM_SIMILARITY] = -1
        return [words[at] for at in np.argsort(-similarity, kind="stable")[:_SHORTLIST]]


def _words_by_form(text: str) -> Iterator[tuple[Form, str]]:
    for form, cue in _CUES.items():
        yield from ((form, word) for word in re.findall(cue, text))


def _is_usable(form: Form, word: str) -> bool:
    if form is Form.ADJECTIVE:
        return lemma(word, "ADJ") == word
    base = lemma(word, "NOUN")
    is_only_noun = base is not None and not lemma(word, "VERB") and not lemma(word, "ADJ")
    return is_only_noun and (base != word) == word.endswith("s") == (form is Form.PLURAL_NOUN)
