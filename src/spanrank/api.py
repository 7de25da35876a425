"""The Python API."""

import os
import warnings
from collections.abc import Iterable, Mapping
from itertools import tee
from typing import Any, Literal, Self

from spanrank.answering.calls import parse_call
from spanrank.answering.readers import ReaderChoice
from spanrank.answering.setup import open_answerer
from spanrank.errors import SpanrankError, SpanrankWarning


class Pipeline:
    """Extractive question answering with a confidence to trust.

    >>> qa = Pipeline()
    >>> qa(question="Who wrote it?", context="It was written by Ann Lee.")["answer"]
    'Ann Lee'

    With no arguments it uses the default reader and the calibrator that ships for it. `reader` is
    a Hugging Face name or a folder; if no calibrator fits it, `score` is the reader's own, and a
    warning says so. Settings left at None follow the calibrator.
    """

    def __init__(
        self,
        reader: str | os.PathLike[str] | None = None,
        *,
        calibrator: str | os.PathLike[str] | None = None,
        must_answer: bool | None = None,
        max_answer_tokens: int | None = None,
        window: int | None = None,
        overlap: int | None = None,
        device: Literal["cpu", "cuda"] = "cpu",
        precision: Literal["int8", "float32", "float16", "bfloat16"] | None = None,
        threads: int | None = None,
    ) -> None:
        windows = {"max_answer_tokens": max_answer_tokens, "window": window, "overlap": overlap}
        choice = ReaderChoice(
            model=os.fspath(reader or ""),
            device=device,
            precision=precision,
            threads=threads,
            windows={name: value for name, value in windows.items() if value is not None},
        )
        self._answerer = open_answerer(calibrator, choice, must_answer=must_answer)

    @classmethod
    def load(cls, calibrator: str | os.PathLike[str], **options: Any) -> Self:
        """Open a calibrator's folder with the reader that it was fitted on."""
        return cls(calibrator=calibrator, **options)

    def __call__(
        self,
        question: str | Mapping[str, Any] | Iterable[str] | Iterable[Mapping[str, Any]],
        context: str | Iterable[str] | Iterable[Iterable[str]] | None = None,
        *,
        top_k: int = 1,
    ) -> Any:
        """Answer one question or many; the result is one dict, or a list in the same order.

        A dict has `answer` (empty for none), `score`, `start` and `end`. With `top_k` above 1,
        each becomes a list, best first. Where a question's context is a list of passages,
        `passage` says which one the offsets are in. Rows with "question" and "context", such as
        a `datasets.Dataset`, may stand in place of both arguments.
        """
        if not isinstance(top_k, int) or top_k < 1:
            raise SpanrankError(f"top_k is {top_k!r}. Use a whole number from 1 up.")
        questions, is_single = parse_call(question, context)
        to_answer, to_label = tee(questions)
        answers = self._answerer.answer(passages for passages, _ in to_answer)
        results = []
        for answered, (_, has_passages) in zip(answers, to_label, strict=True):
            if answered.flag:
                warnings.warn(f"Question {answered.id}: {answered.flag}.", SpanrankWarning, 2)
            best = [self._answerer.fields(answered, c) for c in answered.choices[:top_k]]
            if has_passages:
                for record, choice in zip(best, answered.choices, strict=False):
                    record["passage"] = choice.passage if choice.answer else None
            results.append(best[0] if top_k == 1 else best)
        return results[0] if is_single else results
