"""Finds a question's misspelt words, which a distractor would copy."""

import re
from collections.abc import Container, Iterator
from functools import cache
from string import ascii_lowercase

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from spanrank.attacks.distractors.lexicon import is_common_word

_WORD = re.compile(r"(?<![\w'’-])[a-z]{3,}(?![\w'’-])")


def respell(question: str, passage: str) -> str:
    """Replace each unknown word by the passage's only word that is one slip away from it."""

    def corrected(match: re.Match[str]) -> str:
        word = match[0]
        if not _is_unknown(word, passage):
            return word
        meant = set(_one_slip_away(word)).intersection(_WORD.findall(passage))
        # The dictionary has gaps, and "fridge" is no slip for "bridge".
        meant = {other for other in meant if other[0] == word[0]}
        meant -= {word + "s", word.removesuffix("s")}
        return meant.pop() if len(meant) == 1 else word

    return _WORD.sub(corrected, question)


def is_misspelt(question: Doc, passage: str, attested: Container[str]) -> bool:
    """Whether an unknown word has no vector, or is one slip away from a dictionary word.

    `attested` holds the words of other passages, for the dictionary has gaps.
    """
    return any(
        not question.vocab.has_vector(word) or _is_near_a_word(word)
        for word in _WORD.findall(question.text)
        if word not in attested and _is_unknown(word, passage)
    )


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
