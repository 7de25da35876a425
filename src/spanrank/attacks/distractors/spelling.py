"""Finds a question's misspelt words, which a distractor would copy."""

import re
from collections.abc import Collection, Container, Iterator
from functools import cache
from string import ascii_lowercase

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from spanrank.attacks.distractors.lexicon import is_common_word, lemma

_WORD = re.compile(r"(?<![\w'’-])[a-z]{3,}(?![\w'’-])")
_WORD_OR_NAME = re.compile(rf"{_WORD.pattern}|\b[A-Z][a-z]{{4,}}\b")
_ENOUGH_WORDS = 3000  # With fewer attested words, a word's absence tells nothing.
_SHORTEST_SURE_SLIP = 6  # A shorter word is one slip away from too many others.


def respell(question: str, passage: str, attested: Collection[str] = ()) -> str:
    """Replace each unknown word by the only word that is one slip away from it.

    The passage's words come first, and then the dictionary's, for a word that no passage has.
    """

    def corrected(match: re.Match[str]) -> str:
        word = match[0]
        is_known = not _is_unknown(word.lower(), passage)
        if word.lower() in attested or (is_known and not _is_suspect(word, passage, attested)):
            return word
        # The dictionary has gaps, and "fridge" is no slip for "bridge".
        near = {other for other in _one_slip_away(word) if other[:1] == word[0]}
        near -= {word + "s", word + "d", word.removesuffix("s")}
        # "Russia" is no slip for "Russian", nor "signer" for "signed".
        if word.istitle() or (is_known and word.endswith("er")):
            near = {other for other in near if other[-1] == word[-1]}
        meant = near.intersection(_WORD_OR_NAME.findall(passage))
        if is_known:
            meant = {other for other in meant if _lemmas(other).isdisjoint(_lemmas(word))}
        elif not meant and word.islower() and len(word) >= _SHORTEST_SURE_SLIP:
            meant = {other for other in near if other in attested and is_common_word(other)}
        return meant.pop() if len(meant) == 1 else word

    return _WORD_OR_NAME.sub(corrected, question)


def is_misspelt(question: Doc, passage: str, attested: Container[str]) -> bool:
    """Whether an unknown word has no vector, or is one slip away from a dictionary word.

    `attested` holds the words of other passages, for the dictionary has gaps.
    """
    return any(
        not question.vocab.has_vector(word) or _is_near_a_word(word)
        for word in _WORD.findall(question.text)
        if word not in attested and _is_unknown(word, passage)
    )


def _is_suspect(word: str, passage: str, attested: Collection[str]) -> bool:
    """Whether a real word is so rare that it may be a slip for another: "whit" for "white"."""
    is_plain = word.islower() and len(word) > 3 and word not in STOP_WORDS
    is_rare = len(attested) >= _ENOUGH_WORDS and not any(base in attested for base in _lemmas(word))
    return is_plain and is_rare and not re.search(rf"\b{word}\b", passage)


def _lemmas(word: str) -> set[str]:
    return {lemma(word, part) or word for part in ("NOUN", "VERB", "ADJ")}


def _is_unknown(word: str, passage: str) -> bool:
    if word in STOP_WORDS or is_common_word(word):
        return False
    return not re.search(rf"\b{word.removesuffix('s')}s?\b", passage, re.IGNORECASE)


@cache
def _is_near_a_word(word: str) -> bool:
    # Past the cache of `is_common_word`, which these hundreds of non-words would fill.
    is_word = is_common_word.__wrapped__
    stem = word.removesuffix("s")
    return any(is_word(other) for other in _one_slip_away(word) if other != stem)


def _one_slip_away(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
