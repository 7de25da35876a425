"""One text's beam search, apart from the model that scores it.

Left alone, a small model copies its input or changes the meaning. So one draft is made to copy,
and the others branch off it wherever the model gives some weight to another permitted word.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Tokens = tuple[int, ...]

# Log probabilities, in nats.
_LEAST_LIKELY_STEP = -5.0
_SYNONYM_BONUS = 3.0
_SKIP_PENALTY = 2.5
_MARGIN_BELOW_COPY = 6.0
_NOISE = 0.3

_EXTRA_TOKENS = 6
_SWAPS_AT_ONCE = 2
_LONGEST_SWAP = 5  # Tokens, with the two that show the draft to be back on the copy.


@dataclass(frozen=True, kw_only=True)
class Guide:
    """A text and its vocabulary as token ids."""

    copy: Tokens  # The text itself, then `stop`.
    stop: int
    openers: frozenset[int]  # These may begin the text.
    starts: frozenset[int]  # These may begin a later word.
    ends: frozenset[int]  # These may end one.
    followers: Mapping[int, set[int]]  # These may continue one.
    fresh: frozenset[int]  # These begin a synonym.
    grammar: frozenset[int]  # These may be left out.
    articles: frozenset[int]


@dataclass(frozen=True)
class Draft:
    tokens: Tokens = ()
    score: float = 0.0
    swap_at: int | None = None  # Where it left the copy, if it left for a synonym.


class Beam:
    def __init__(self, guide: Guide, width: int, rng: random.Random) -> None:
        self._guide, self._width, self._rng = guide, width, rng
        self.live = [Draft()]
        self.finished: list[Tokens] = []

    def options(self, draft: Draft) -> list[int]:
        """Return the tokens that may follow `draft`."""
        guide, tokens = self._guide, draft.tokens
        if not tokens:
            options = set(guide.openers)
        else:
            options = set(guide.followers.get(tokens[-1], ()))
            if tokens[-1] in guide.ends:
                spent = {t for t in tokens if tokens.count(t) >= guide.copy.count(t)}
                options |= (guide.starts - (spent - guide.grammar)) | {guide.stop}
        if self._is_copy(draft):
            options.add(guide.copy[len(draft.tokens)])
        return sorted(options)

    def advance(self, steps: Sequence[Mapping[int, float]]) -> list[int]:
        """Extend each live draft, given its options' log probabilities.

        Returns, for each new live draft, the index of the one that it grew from.
        """
        copies: list[tuple[int, Draft]] = []
        ranked: list[tuple[float, int, Draft]] = []
        for parent, (draft, step) in enumerate(zip(self.live, steps, strict=True)):
            for token, log_probability in step.items():
                child = self._extend(draft, token, log_probability)
                if child is None or self._finish(child):
                    continue
                if self._is_copy(child):
                    copies.append((parent, child))
                else:
                    rank = child.score - _SKIP_PENALTY * self._skipped(child.tokens)
                    ranked.append((rank + self._rng.gauss(0, _NOISE), parent, child))
        ranked.sort(key=lambda entry: -entry[0])
        floor = copies[0][1].score - _MARGIN_BELOW_COPY if copies else -float("inf")
        likely = [(parent, child) for rank, parent, child in ranked if rank > floor]
        # Swaps end within a few steps, so they do not compete with recast sentences for room.
        swaps = [entry for entry in likely if self._is_swapping(entry[1])]
        recast = [entry for entry in likely if not self._is_swapping(entry[1])]
        kept = copies + swaps[:_SWAPS_AT_ONCE] + recast[: self._width]
        self.live = [draft for _, draft in kept]
        return [parent for parent, _ in kept]

    def _is_copy(self, draft: Draft) -> bool:
        return draft.tokens == self._guide.copy[: len(draft.tokens)]

    @staticmethod
    def _is_swapping(draft: Draft) -> bool:
        return draft.swap_at is not None and len(draft.tokens) - draft.swap_at < _LONGEST_SWAP

    def _extend(self, draft: Draft, token: int, log_probability: float) -> Draft | None:
        guide, length = self._guide, len(draft.tokens)
        on_copy = self._is_copy(draft)
        if on_copy and token == guide.copy[length]:
            return Draft((*draft.tokens, token), draft.score + log_probability)
        gain = log_probability + (_SYNONYM_BONUS if token in guide.fresh else 0.0)
        if gain < _LEAST_LIKELY_STEP or length >= len(guide.copy) + _EXTRA_TOKENS:
            return None
        is_last = token == guide.stop or (token == guide.copy[-2] and token in guide.grammar)
        if is_last and self._skipped(draft.tokens, whole=True) > 1:
            return None
        if self._only_toys_with_an_article(draft.tokens, token):
            return None
        swap_at = length if on_copy and token in guide.fresh else draft.swap_at
        return Draft((*draft.tokens, token), draft.score + gain, swap_at)

    def _only_toys_with_an_article(self, tokens: Tokens, token: int) -> bool:
        """Such drafts are likely, would fill the beam, and never pass the filter."""
        copy, articles = self._guide.copy, self._guide.articles
        draft = (*tokens, token)
        bare, bare_copy = ([t for t in text if t not in articles] for text in (draft, copy))
        return token not in articles and bare == bare_copy[: len(bare)]

    def _finish(self, draft: Draft) -> bool:
        """Take a draft out of the beam if it has ended, or if the rest of it can be copied."""
        copy, tokens = self._guide.copy, draft.tokens
        if tokens[-1] == self._guide.stop:
            if tokens != copy:
                self.finished.append(tokens)
            return True
        if draft.swap_at is not None and 3 <= len(tokens) - draft.swap_at <= _LONGEST_SWAP:
            for end in range(draft.swap_at + 3, min(draft.swap_at + 7, len(copy))):
                if copy[end - 2 : end] == tokens[-2:]:
                    self.finished.append(tokens + copy[end:])
                    return True
        return False

    def _skipped(self, tokens: Tokens, *, whole: bool = False) -> int:
        """Count, up to 3, the text's tokens that the draft has gone past and not made up for."""
        guide, used = self._guide, set(tokens) - self._guide.grammar
        reached = max((guide.copy.index(t) for t in used if t in guide.copy), default=0)
        missing = set(guide.copy[: -1 if whole else reached]) - guide.grammar - used
        return min(max(len(missing) - 2 * len(used & guide.fresh), 0), 3)
