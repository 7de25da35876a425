"""The ways to read that spanrank is timed against. Each gives ten ranked answers a question.

This file imports nothing of spanrank's, since the old pipeline runs in a venv of its own.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers

Question = dict[str, str]
Way = Callable[[Sequence[Question]], list[str]]  # Returns each question's first answer.

_WINDOW, _OVERLAP, _LONGEST, _TOP = 384, 128, 30, 10
_SCRIPT_BATCH, _SCRIPT_BEST = 8, 20  # The defaults of transformers' run_qa.py.


class _Window(NamedTuple):
    ids: list[int]
    offsets: dict[int, tuple[int, int]]  # Of the passage's tokens, by their place in `ids`.


def papers_way(model: str) -> Way:
    """One example at a time, with hidden states."""
    tokenizer, network = _load(model)

    @torch.inference_mode()
    def answer(question: Question) -> str:
        windows, logits = _windows(tokenizer, question), []
        for window in windows:
            output = network(torch.tensor([window.ids]), output_hidden_states=True)
            torch.cat(output.hidden_states).mean(1)
            logits.append(torch.stack([output.start_logits[0], output.end_logits[0]]).numpy())
        return _ranked(question, windows, logits)[0]

    return lambda questions: list(map(answer, questions))


def padded_script(model: str) -> Way:
    """Batches padded to the whole window, as the usual evaluation script makes them."""
    tokenizer, network = _load(model)

    @torch.inference_mode()
    def answer(questions: Sequence[Question]) -> list[str]:
        windows = [_windows(tokenizer, question) for question in questions]
        flat = [{"input_ids": window.ids} for own in windows for window in own]
        padded = tokenizer.pad(flat, padding="max_length", max_length=_WINDOW, return_tensors="pt")
        logits = []
        for first in range(0, len(flat), _SCRIPT_BATCH):
            output = network(**{k: v[first : first + _SCRIPT_BATCH] for k, v in padded.items()})
            logits += list(torch.stack([output.start_logits, output.end_logits], 1).numpy())
        stream = iter(logits)
        return [
            _ranked(question, own, [next(stream) for _ in own])[0]
            for question, own in zip(questions, windows, strict=True)
        ]

    return answer


def old_pipeline(model: str) -> Way:
    """The question-answering pipeline of transformers 4."""
    pipeline = transformers.pipeline("question-answering", model, device="cpu")
    options = {"top_k": _TOP, "max_answer_len": _LONGEST, "handle_impossible_answer": True}
    return lambda questions: [pipeline(**q, **options)[0]["answer"] for q in questions]


def _load(model: str) -> tuple[Any, Any]:
    network = transformers.AutoModelForQuestionAnswering.from_pretrained(model, dtype=torch.float32)
    return transformers.AutoTokenizer.from_pretrained(model), network.eval()


def _windows(tokenizer: Any, question: Question) -> list[_Window]:
    backend = tokenizer.backend_tokenizer
    backend.no_truncation()
    asked, passage = (
        backend.encode(question[key].strip(), add_special_tokens=False)
        for key in ("question", "context")
    )
    passage.truncate(_WINDOW - len(asked) - backend.num_special_tokens_to_add(True), _OVERLAP)
    windows = []
    for part in (passage, *passage.overflowing):
        joined = backend.post_process(asked, part)
        windows.append(
            _Window(joined.ids, dict(enumerate(part.offsets, joined.sequence_ids.index(1))))
        )
    return windows


def _ranked(question: Question, windows: Sequence[_Window], logits: Sequence[Any]) -> list[str]:
    context = question["context"].strip()
    scored = [(min(start[0] + end[0] for start, end in logits), "")]
    for (ids, offsets), (start, end) in zip(windows, logits, strict=True):
        firsts, lasts = (
            [n for n in np.argsort(-side[: len(ids)])[:_SCRIPT_BEST] if n in offsets]
            for side in (start, end)
        )
        scored += [
            (start[first] + end[last], context[offsets[first][0] : offsets[last][1]])
            for first in firsts
            for last in lasts
            if 0 <= last - first < _LONGEST
        ]
    return [text for _, text in sorted(scored, reverse=True)[:_TOP]]
