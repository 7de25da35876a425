"""Cut a question and its passage into the token windows that a reader takes."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from spanrank.errors import SpanrankError


@dataclass(frozen=True, kw_only=True)
class WindowSettings:
    """All in tokens. A window holds the question, special tokens and a stretch of the passage."""

    window: int = 384
    overlap: int = 128
    max_question_tokens: int = 64
    max_answer_tokens: int = 30


@dataclass(frozen=True, slots=True)
class Window:
    ids: NDArray[np.int64]
    type_ids: NDArray[np.int64]
    passage_at: int  # Index in `ids` of the first passage token.
    offsets: NDArray[np.int64]  # (passage tokens, 2): characters of the whole context.
    no_answer_at: int


class WindowCutter:
    """Tokenizes question and passage apart, and joins them as the tokenizer would.

    The tokenizer's own overflow handling is avoided: some releases lose windows silently.
    """

    def __init__(
        self, tokenizer: Tokenizer, settings: WindowSettings, *, limit: int, cls_id: int | None
    ) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # A "</s>" in a user's text stays text.
        self._tokenizer = tokenizer
        self._settings = settings
        self._cls_id = cls_id
        self._passage_tokens = lru_cache(maxsize=8)(self._tokenize)

        pair = tokenizer.encode("a", "b")
        ids, types = np.array(pair.ids, np.int64), np.array(pair.type_ids, np.int64)
        question, passage = (np.flatnonzero(np.array(pair.sequence_ids) == s) for s in (0, 1))
        gaps = (
            slice(question[0]),
            slice(question[-1] + 1, passage[0]),
            slice(passage[-1] + 1, None),
        )
        self._before, self._between, self._after = (ids[gap] for gap in gaps)
        self._part_types = [types[gaps[0]], types[question[:1]], types[gaps[1]]]
        self._part_types += [types[passage[:1]], types[gaps[2]]]
        self._specials = len(self._before) + len(self._between) + len(self._after)
        self._check(limit)

    def cut(self, question: str, context: str) -> tuple[list[Window], bool]:
        """Return windows that cover every passage token, and whether the question was cut."""
        question_ids, _ = self._tokenize(question.strip())
        was_cut = len(question_ids) > self._settings.max_question_tokens
        question_ids = question_ids[: self._settings.max_question_tokens]
        ids, offsets = self._passage_tokens(context)
        room = self._settings.window - self._specials - len(question_ids)
        overlap = self._settings.overlap
        starts = range(0, max(len(ids) - overlap, min(len(ids), 1)), room - overlap)
        stretches = (slice(start, start + room) for start in starts)
        return [self._join(question_ids, ids[s], offsets[s]) for s in stretches], was_cut

    def _tokenize(self, text: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        return np.array(encoding.ids, np.int64), np.array(encoding.offsets, np.int64)

    def _join(
        self, question: NDArray[np.int64], passage: NDArray[np.int64], offsets: NDArray[np.int64]
    ) -> Window:
        parts = [self._before, question, self._between, passage, self._after]
        ids = np.concatenate(parts)
        types = [np.resize(t, len(part)) for t, part in zip(self._part_types, parts, strict=True)]
        passage_at = len(ids) - len(passage) - len(self._after)
        # XLNet's classification token comes last, everyone else's first.
        no_answer_at = int(np.argmax(ids == self._cls_id))
        return Window(ids, np.concatenate(types), passage_at, offsets, no_answer_at)

    def _check(self, limit: int) -> None:
        settings = self._settings
        if settings.window > limit:
            raise SpanrankError(
                f"window is {settings.window}, and this model reads at most {limit} tokens. "
                f"Use {limit} or less."
            )
        room = settings.window - self._specials - settings.max_question_tokens
        if settings.overlap >= room:
            raise SpanrankError(
                f"overlap is {settings.overlap}, but a window of {settings.window} leaves {room} "
                f"tokens beside a question of {settings.max_question_tokens}. Use an overlap "
                f"below {room}, a longer window, or a lower max_question_tokens."
            )
