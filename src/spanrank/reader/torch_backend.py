"""PyTorch on the CPU or a GPU. Only each window's best spans and states leave the device."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModelForQuestionAnswering

from spanrank.devices import pick_device
from spanrank.errors import SpanrankError
from spanrank.reader.backend import WindowScores
from spanrank.reader.pooled_model import PooledModel
from spanrank.reader.windows import Window

logger = logging.getLogger(__name__)

_BATCH_TOKENS = {"cpu": 1536, "cuda": 32768}
_WINDOWS_AT_ONCE = {"cpu": 256, "cuda": 2048}


class TorchBackend:
    def __init__(self, model: Any, *, uses_type_ids: bool, device: str, threads: int) -> None:
        self._model = PooledModel(model).to(device).eval()
        self._pad_id = model.config.pad_token_id or 0
        self._uses_type_ids = uses_type_ids
        self._device = device
        self._workers = threads if device == "cpu" else 1
        self.batch_tokens = _BATCH_TOKENS[device]
        self.windows_at_once = _WINDOWS_AT_ONCE[device]

    def score(self, windows: Sequence[Window], *, longest: int, top: int) -> list[WindowScores]:
        order = sorted(range(len(windows)), key=lambda index: -len(windows[index].ids))
        batches = self._batches([windows[index] for index in order])
        threads_before = torch.get_num_threads()
        # One thread a batch: sums then run in one order, whatever the number of cores.
        with ThreadPoolExecutor(self._workers, "", torch.set_num_threads, (1,)) as pool:
            results = list(pool.map(partial(self._score_or_split, longest, top), batches))
        torch.set_num_threads(threads_before)
        by_index = dict(zip(order, (s for batch in results for s in batch), strict=True))
        return [by_index[index] for index in range(len(windows))]

    def _batches(self, longest_first: Sequence[Window]) -> Iterator[Sequence[Window]]:
        done = 0
        while done < len(longest_first):
            size = max(self.batch_tokens // len(longest_first[done].ids), 1)
            yield longest_first[done : done + size]
            done += size

    def _score_or_split(
        self, longest: int, top: int, batch: Sequence[Window]
    ) -> list[WindowScores]:
        try:
            return self._score_batch(batch, longest, top)
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise
        # Outside the handler, where the failed batch's tensors are already freed.
        logger.warning("A batch of %d windows ran out of memory, and is split in two.", len(batch))
        halves = batch[: len(batch) // 2], batch[len(batch) // 2 :]
        return [scores for half in halves for scores in self._score_or_split(longest, top, half)]

    @torch.inference_mode()
    def _score_batch(self, batch: Sequence[Window], longest: int, top: int) -> list[WindowScores]:
        width = len(batch[0].ids)
        inputs = np.zeros((4, len(batch), width), np.int64)  # ids, types, real, in the passage
        inputs[0] = self._pad_id
        for row, window in enumerate(batch):
            inputs[:2, row, : len(window.ids)] = window.ids, window.type_ids
            inputs[2, row, : len(window.ids)] = 1
            inputs[3, row, window.passage_at : window.passage_at + len(window.offsets)] = 1
        ids, type_ids, mask, in_passage = torch.from_numpy(inputs).to(self._device)
        logits, states = self._model(ids, type_ids if self._uses_type_ids else None, mask)
        if not (logits[mask.bool()].isfinite().all() and states.isfinite().all()):
            raise SpanrankError("The reader overflowed. Use the precision bfloat16 or float32.")
        tokens, span_logits = _best_spans(logits, in_passage.bool(), longest, top)
        no_answer = logits[range(len(batch)), [window.no_answer_at for window in batch]]
        arrays = (tensor.cpu().numpy() for tensor in (tokens, span_logits, no_answer, states))
        results = []
        for window, pairs, pair_logits, null, pooled in zip(batch, *arrays, strict=True):
            real = np.isfinite(pair_logits.sum(1))
            pairs = pairs[real] - window.passage_at
            results.append(WindowScores(pairs, pair_logits[real], null, pooled))
        return results


def _best_spans(logits: Tensor, inside: Tensor, longest: int, top: int) -> tuple[Tensor, Tensor]:
    """Return tokens and logits, (batch, top, 2) each; a span that is not allowed has -inf."""
    start, end = logits.masked_fill(~inside.unsqueeze(2), -torch.inf).unbind(2)
    end = torch.nn.functional.pad(end, (0, longest - 1), value=-torch.inf)
    scores = (start.unsqueeze(2) + end.unfold(1, longest, 1)).flatten(1)  # tokens × longest
    best = scores.topk(min(top, scores.shape[1])).indices
    first = best // longest
    last = first + best % longest
    span_logits = torch.stack([start.gather(1, first), end.gather(1, last)], 2)
    return torch.stack([first, last], 2), span_logits


def load(folder: Path, card: Mapping[str, Any], *, device: str, threads: int) -> TorchBackend:
    device = pick_device(device)
    # transformers picks fused attention wherever the architecture has it.
    model = AutoModelForQuestionAnswering.from_pretrained(
        folder, dtype=getattr(torch, card["precision"])
    )
    return TorchBackend(model, uses_type_ids=card["uses_type_ids"], device=device, threads=threads)
