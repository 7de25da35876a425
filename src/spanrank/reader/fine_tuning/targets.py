"""Training windows, cut as the reader will cut them, each with the tokens of its answer."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from spanrank.data.example import Example
from spanrank.data.sentences import Span, strip_span
from spanrank.errors import SpanrankError
from spanrank.reader.windows import Window, WindowCutter

logger = logging.getLogger(__name__)


class Target(NamedTuple):
    ids: NDArray[np.int32]
    type_ids: NDArray[np.int8]
    first: int
    last: int


def training_windows(examples: Iterable[Example], cutter: WindowCutter) -> list[Target]:
    """A window that lacks any part of the first gold answer learns "no answer"."""
    targets = []
    left_out: Counter[str] = Counter()
    for example in examples:
        places = [
            strip_span(example.context, answer.start, answer.start + len(answer.text))
            for answer in example.answers or ()
            if answer.start is not None
        ]
        windows, _ = cutter.cut(example.question, example.context)
        found = [_tokens_of(window, places[0]) if places else None for window in windows]
        if not windows:
            left_out["an empty passage"] += 1
        elif example.answers and not any(found):
            left_out["an answer that no window holds whole"] += 1
        else:
            targets += [
                Target(
                    window.ids.astype(np.int32),
                    window.type_ids.astype(np.int8),
                    *(tokens or (window.no_answer_at, window.no_answer_at)),
                )
                for window, tokens in zip(windows, found, strict=True)
            ]
    for reason, count in left_out.items():
        logger.warning("Fine-tuning leaves out %d questions with %s.", count, reason)
    if not targets:
        raise SpanrankError("No question is left to fine-tune on. Give answers from the passages.")
    return targets


def _tokens_of(window: Window, answer: Span) -> Span | None:
    (start, end), (starts, ends) = answer, window.offsets.T
    inside = np.flatnonzero((ends > start) & (starts < end))
    if not len(inside) or starts[0] > start or ends[-1] < end:
        return None
    return window.passage_at + int(inside[0]), window.passage_at + int(inside[-1])


def padded_batch(
    targets: Sequence[Target], *, pad_id: int, uses_type_ids: bool
) -> dict[str, torch.Tensor]:
    """Pad to the batch's longest window only."""
    ids, type_ids, mask = np.zeros((3, len(targets), max(len(t.ids) for t in targets)), np.int64)
    ids[:] = pad_id
    for row, target in enumerate(targets):
        real = row, slice(len(target.ids))
        ids[real], type_ids[real], mask[real] = target.ids, target.type_ids, 1
    arrays = {
        "input_ids": ids,
        "attention_mask": mask,
        "start_positions": np.array([target.first for target in targets]),
        "end_positions": np.array([target.last for target in targets]),
        **({"token_type_ids": type_ids} if uses_type_ids else {}),
    }
    return {name: torch.from_numpy(array) for name, array in arrays.items()}
