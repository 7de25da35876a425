"""The changes that a text admits: reading them off a draft, and writing them out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc

Order = tuple[int | str, ...]  # A recast text: positions of the original's tokens, and new words.

_CONSONANT_SOUND = r"(?i)[^aeiou]|u[st][aeiu]|uni|eu|one\b"


@dataclass(frozen=True, order=True)
class Swap:
    """`words` in place of the tokens from `start` up to `end`."""

    start: int
    end: int
    words: str

    def clashes(self, other: "Swap") -> bool:
        overlaps = self.start < other.end and other.start < self.end
        return overlaps or (self.words == other.words and abs(self.start - other.start) < 4)


@dataclass(frozen=True)
class Rewording:
    order: Order | None = None  # None keeps the original's.
    swaps: tuple[Swap, ...] = ()

    def plus(self, swaps: Iterable[Swap]) -> "Rewording":
        """Add, in turn, each swap that clashes with none so far."""
        kept = list(self.swaps)
        for swap in swaps:
            if not any(map(swap.clashes, kept)):
                kept.append(swap)
        return Rewording(self.order, tuple(kept))


def letters(text: str) -> list[str]:
    """Return the words of a text with no case and no punctuation."""
    return re.findall(r"\w+", text.casefold())


def write(doc: Doc, rewording: Rewording) -> str:
    """Return the rewording's text. What it does not change is the original's, to the character."""
    text, after_swap = "", False
    for piece, swaps in _places(doc, rewording.order, rewording.swaps):
        if swaps or isinstance(piece, str):
            word = swaps[0].words if swaps else str(piece)
            if word and (article := re.search(r"\b([Aa])n?$", text)):
                text = text[: article.end(1)] + ("" if re.match(_CONSONANT_SOUND, word) else "n")
            spaced = word[:1].isalnum() and not text.endswith(("(", "—"))
        else:
            word = doc[piece].text
            if piece == 0 and text and doc[0].pos_ != "PROPN":
                word = word.lower()
            spaced = piece == 0 or bool(doc[piece - 1].whitespace_)
            spaced |= after_swap and word[0].isalpha()
        text += " " * spaced + word
        after_swap = bool(swaps)
    text = text.strip()
    return text[:1].upper() + text[1:]


def read(doc: Doc, draft: str, orders: Sequence[Order], swaps: Sequence[Swap]) -> Rewording | None:
    """Return the changes that `draft` makes, or None if it makes none, or one that is not listed.

    Only ASCII letters and digits are compared, since a tokenizer may lose the rest.
    """
    for order in (None, *orders):
        found = _match(doc, list(_places(doc, order, swaps, alternatives=True)), _squash(draft))
        if found is not None:
            return Rewording(order, found) if order or found else None
    return None


def _squash(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", re.sub(r"\ban\b", "a", text.lower()))


def _match(
    doc: Doc, places: Sequence[tuple[int | str, list[Swap]]], draft: str
) -> tuple[Swap, ...] | None:
    for index, (piece, swaps) in enumerate(places):
        for swap in swaps:
            if draft.startswith(words := _squash(swap.words)):
                later = _match(doc, places[index + swap.end - swap.start :], draft[len(words) :])
                if later is not None:
                    return (swap, *later)
        word = _squash(piece if isinstance(piece, str) else doc[piece].text)
        if not draft.startswith(word):
            return None
        draft = draft[len(word) :]
    return None if draft else ()


def _places(
    doc: Doc, order: Order | None, swaps: Sequence[Swap], *, alternatives: bool = False
) -> Iterator[tuple[int | str, list[Swap]]]:
    """Yield each piece of the order, with the swaps that start there and that it leaves whole.

    Unless the swaps are only `alternatives`, the further pieces that one covers are left out.
    """
    pieces = order or tuple(range(len(doc)))
    index = 0
    while index < len(pieces):
        here = [
            swap
            for swap in swaps
            if pieces[index : index + swap.end - swap.start] == tuple(range(swap.start, swap.end))
        ]
        yield pieces[index], here
        index += here[0].end - here[0].start if here and not alternatives else 1
