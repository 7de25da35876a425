"""A statement with a slot for its answer, and its text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from spacy.tokens import Token

from spanrank.attacks.distractors.lexicon import indefinite_article, inflect, lemma


class Role(Enum):
    """What the answer does in the statement."""

    THING = auto()
    PREDICATE = auto()  # After "is" or "said", where a clause or an adjective can stand too.
    COUNT = auto()
    MEASURE = auto()
    DURATION = auto()
    TIME = auto()
    PLACE = auto()
    REASON = auto()
    MANNER = auto()
    ACTION = auto()


@dataclass(frozen=True)
class Slot:
    """`noun` is the question's own, for an answer that needs one: "four *engines*".

    `preposition` is the one that the statement calls for. `plural` is set where a verb agrees.
    """

    role: Role
    noun: Sequence[Token] = ()
    preposition: str = ""
    plural: bool | None = None
    tense: str = "VB"  # Of an action.


@dataclass(frozen=True)
class Inflected:
    token: Token
    tag: str


Piece = Token | Inflected | Slot | str


def render(pieces: Sequence[Piece], changes: Mapping[int, str]) -> str:
    """Return a sentence. `changes` replaces the question's tokens by position; "" drops one."""
    words: list[tuple[str, str]] = []  # Each with the space before it.
    previous: Token | None = None
    for piece in pieces:
        assert not isinstance(piece, Slot), "the slot is filled first"
        token = piece.token if isinstance(piece, Inflected) else piece
        if isinstance(token, str):
            words.append((" ", token))
            previous = None
            continue
        text = changes.get(token.i, token.text)
        if isinstance(piece, Inflected):
            text = inflect(lemma(text, "VERB") or text, piece.tag)
        elif token.i == 0 and words and token.pos_ != "PROPN":
            text = text.lower()
        if token.i in changes and text and words and words[-1][1].lower() in {"a", "an"}:
            words[-1] = (words[-1][0], indefinite_article(text))
        joined = previous is not None and previous.i + 1 == token.i and not previous.whitespace_
        words.append(("" if joined or not text else " ", text))
        previous = token
    sentence = "".join(space + text for space, text in words).strip(" ,")
    sentence = (
        re.sub(r" +(?=[,)]|['’]s\b|-\w)|,(?= *,)", "", sentence)
        .replace("old old", "old")
        .replace("can not", "cannot")
    )
    sentence = re.sub(r"(?<= )([a-z]+[^s]s)'s\b", r"\1'", sentence)
    return sentence[0].upper() + sentence[1:] + ("" if sentence.endswith(".") else ".")
