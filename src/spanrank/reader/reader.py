"""Read questions with a prepared model."""

import logging
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from spanrank.data.candidate import Reading
from spanrank.data.example import Example
from spanrank.data.files import StrPath, check_format, read_json
from spanrank.reader.backend import Backend
from spanrank.reader.decoding import merge_windows
from spanrank.reader.windows import Window, WindowCutter, WindowSettings

logger = logging.getLogger(__name__)

SPANS_KEPT = 30
# Several token pairs can be one span of text (the bytes of an emoji; a trailing space).
_SPANS_SEARCHED = 8 * SPANS_KEPT

_Pending = tuple[Example, list[Window], str]


class Reader:
    """`folder` comes from `prepare_reader`; `windows` are fields of `WindowSettings`.

    `abstain` None follows the model's training.
    """

    def __init__(
        self,
        folder: StrPath,
        *,
        abstain: bool | None = None,
        device: str = "auto",
        threads: int = 1,
        **windows: int,
    ) -> None:
        self._folder, self._device, self._threads = Path(folder), device, threads
        self.card = read_json(self._folder / "reader.json")
        check_format(folder, self.card, "reader", 1)
        self.settings = WindowSettings(**windows)
        self.abstain: bool = self.card["abstains"] if abstain is None else abstain
        self.backend_module = f"spanrank.reader.{self.card['backend']}_backend"
        tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        self._cutter = WindowCutter(
            tokenizer, self.settings, limit=self.card["max_tokens"], cls_id=self.card["cls_id"]
        )

    @property
    def identity(self) -> dict[str, Any]:
        """All that a stored file must record about the reader that made it."""
        keys = ("model", "revision", "layers", "backend", "precision")
        model = {key: self.card[key] for key in keys}
        return {**model, **asdict(self.settings), "abstain": self.abstain}

    @cached_property
    def backend(self) -> Backend:
        load = import_module(self.backend_module).load
        backend: Backend = load(self._folder, self.card, device=self._device, threads=self._threads)
        return backend

    def read(self, examples: Iterable[Example], *, keep: int = SPANS_KEPT) -> Iterator[Reading]:
        """Yield one reading an example, in order, holding only a few in memory."""
        pending: list[_Pending] = []
        load = 0
        for example in examples:
            pending.append(self._cut(example))
            load += max(len(pending[-1][1]), 1)
            if load >= self.backend.windows_at_once:
                yield from self._finish(pending, keep)
                pending, load = [], 0
        if pending:
            yield from self._finish(pending, keep)

    def _cut(self, example: Example) -> _Pending:
        if _is_blank(example.question):
            return example, [], "empty question"
        if _is_blank(example.context):
            return example, [], "empty context"
        windows, was_cut = self._cutter.cut(example.question, example.context)
        if not windows:
            return example, [], "empty context"
        flag = f"question cut to {self.settings.max_question_tokens} tokens" if was_cut else ""
        return example, windows, flag

    def _finish(self, pending: list[_Pending], keep: int) -> Iterator[Reading]:
        scores = self.backend.score(
            [window for _, windows, _ in pending for window in windows],
            longest=self.settings.max_answer_tokens,
            top=_SPANS_SEARCHED,
        )
        done = 0
        for example, windows, flag in pending:
            own = scores[done : done + len(windows)]
            done += len(windows)
            yield merge_windows(example.id, example.context, windows, own, keep=keep, flag=flag)


def warn_of_flags(readings: Iterable[Reading]) -> Iterator[Reading]:
    for reading in readings:
        if reading.flag:
            logger.warning('Question "%s": %s.', reading.id, reading.flag)
        yield reading


def _is_blank(text: str) -> bool:
    return all(char.isspace() or unicodedata.category(char) in ("Cf", "Cc") for char in text)
