"""One text's beam search, apart from the model that scores it.

Left alone, a small model copies its input or changes the meaning. So one draft is made to copy,
and the others branch off it where a change may begin and the model gives that word some weight.
From there the model writes on by itself, in any of the permitted words.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Tokens = tuple[int, ...]

# Log probabilities, in nats.
_LEAST_LIKELY_STEP = -7.0  # For each token after the one that leaves the copy.
_MARGIN_BELOW_COPY = 12.0  # For a whole draft, against the copy's same number of tokens.
_NOISE = 0.3

_BRANCHES = 2  # The likeliest tokens that a draft goes on with.
_SWAPS_AT_ONCE = 6
_EXTRA_TOKENS = 6
_LONGEST_SWAP = 8  # Tokens, with the two that show the draft to be back on the copy.


@dataclass(frozen=True, kw_only=True)
class Guide:
    """A text and its vocabulary as token ids."""

    copy: Tokens  # The text itself, then `stop`.
    stop: int
    starts: frozenset[int]  # These may begin a word.
    ends: frozenset[int]  # These may end one.
    followers: Mapping[int, set[int]]  # These may continue one.
    grammar: frozenset[int]  # These may be repeated or left out.
    swaps: Mapping[int, set[int]]  # By position in the copy, the tokens that begin a swap.
    recasts: Mapping[int, set[int]]  # The same, for a new order of phrases.


@dataclass(frozen=True)
class Draft:
    tokens: Tokens = ()
    score: float = 0.0
    swap_at: int | None = None  # Where it left the copy, if it left for a swap.


class Beam:
    def __init__(self, guide: Guide, width: int, rng: random.Random) -> None:
        self._guide, self._width, self._rng = guide, width, rng
        self._last_branch = max((*guide.swaps, *guide.recasts), default=0)
        self.live = [Draft()]
        self.finished: list[Tokens] = []

    def options(self, draft: Draft) -> list[int]:
        """Return the tokens that may follow `draft`."""
        guide, tokens = self._guide, draft.tokens
        if self._is_copy(draft):
            at = len(tokens)
            return sorted({guide.copy[at], *guide.swaps.get(at, ()), *guide.recasts.get(at, ())})
        options = set(guide.followers.get(tokens[-1], ()))
        if tokens[-1] in guide.ends:
            spent = {t for t in tokens if tokens.count(t) >= guide.copy.count(t)}
            options |= (guide.starts - (spent - guide.grammar)) | {guide.stop}
        if draft.swap_at is None and set(guide.copy[:-1]) - guide.grammar - set(tokens):
            options -= set(guide.copy[-2:])  # A recast may not end with words unsaid.
        return sorted(options)

    def advance(self, steps: Sequence[Mapping[int, float]]) -> list[int]:
        """Extend each live draft, given its options' log probabilities.

        Returns, for each new live draft, the index of the one that it grew from.
        """
        grown = [
            (parent, child)
            for parent, (draft, step) in enumerate(zip(self.live, steps, strict=True))
            for child in self._children(draft, step)
        ]
        copies = [entry for entry in grown if self._is_copy(entry[1])]
        floor = (copies[0][1].score if copies else 0.0) - _MARGIN_BELOW_COPY
        likely = [
            (parent, child)
            for parent, child in sorted(grown, key=lambda entry: -entry[1].score)
            if not self._is_copy(child) and child.score > floor and not self._finish(child)
        ]
        # Swaps end within a few steps, so they do not compete with recasts for room.
        swaps = [entry for entry in likely if entry[1].swap_at is not None][:_SWAPS_AT_ONCE]
        kept = swaps + [entry for entry in likely if entry[1].swap_at is None][: self._width]
        if copies and (length := len(copies[0][1].tokens)) < len(self._guide.copy):
            kept = copies + kept if kept or length <= self._last_branch else []
        self.live = [draft for _, draft in kept]
        return [parent for parent, _ in kept]

    def _is_copy(self, draft: Draft) -> bool:
        return draft.tokens == self._guide.copy[: len(draft.tokens)]

    def _children(self, draft: Draft, step: Mapping[int, float]) -> list[Draft]:
        guide, at = self._guide, len(draft.tokens)

        def child(token: int, swap_at: int | None, noise: float = 0.0) -> Draft:
            return Draft((*draft.tokens, token), draft.score + step[token] + noise, swap_at)

        if self._is_copy(draft):
            swaps, recasts = sorted(guide.swaps.get(at, ())), sorted(guide.recasts.get(at, ()))
            return [
                child(guide.copy[at], None),
                *(child(token, at, self._rng.gauss(0, _NOISE)) for token in swaps),
                *(child(token, None, self._rng.gauss(0, _NOISE)) for token in recasts),
            ]
        if at >= min(len(guide.copy) + _EXTRA_TOKENS, self._limit(draft)):
            return []
        best = sorted(step, key=lambda token: -step[token])[:_BRANCHES]
        return [child(token, draft.swap_at) for token in best if step[token] > _LEAST_LIKELY_STEP]

    @staticmethod
    def _limit(draft: Draft) -> float:
        return float("inf") if draft.swap_at is None else draft.swap_at + _LONGEST_SWAP

    def _finish(self, draft: Draft) -> bool:
        """Take a draft out of the beam if it has ended, or if the rest of it can be copied."""
        copy, tokens = self._guide.copy, draft.tokens
        if tokens[-1] == self._guide.stop:
            self.finished.append(tokens)
            return True
        if draft.swap_at is not None and len(tokens) - draft.swap_at >= 3:
            for end in range(draft.swap_at + 3, min(draft.swap_at + _LONGEST_SWAP, len(copy))):
                if copy[end - 2 : end] == tokens[-2:]:
                    self.finished.append(tokens + copy[end:])
                    return True
        return False
