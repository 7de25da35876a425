"""Which of a question's words a passage holds, sentence by sentence.

Case and punctuation are ignored: they would tell Natural Questions from SQuAD.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from spanrank.data.sentences import Span, sentence_spans

# Chinese and Japanese write no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[぀-ヿ一-鿿]|[^\W_぀-ヿ一-鿿]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|ions?|ed|ly|ies|ied|es|e|y|(?<!s)s)$")
_FUNCTION_WORDS = frozenset(
    """a about also am an and any are as at be been being but by can could d did do does during
    for from had has have he her him his how i if in into is it its kind many may might much my of
    on one or our s she should so some t than that the their them then there these they this those
    to type was we were what when where which while who whom whose why will with would you your
    """.split()  # noqa: SIM905
)


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    return "" if word in _FUNCTION_WORDS else _ENDING.sub("", word)


def content_words(text: str) -> list[str]:
    """Return the stems of all but the function words, in order."""
    return [stem for word in _WORD.findall(text.lower()) if (stem := _stem(word))]


@dataclass(frozen=True, slots=True)
class Passage:
    sentences: tuple[Span, ...]
    words: tuple[frozenset[str], ...]  # One set a sentence.
    word_pairs: tuple[frozenset[tuple[str, str]], ...]
    vocabulary: frozenset[str]


@lru_cache(maxsize=256)
def index_passage(context: str) -> Passage:
    sentences = sentence_spans(context)
    words = [content_words(context[start:end]) for start, end in sentences]
    return Passage(
        sentences,
        tuple(map(frozenset, words)),
        tuple(frozenset(pairwise(sentence)) for sentence in words),
        frozenset(word for sentence in words for word in sentence),
    )
