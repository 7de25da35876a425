"""Pair a reader with a calibrator, and refuse a pair that does not belong together."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from spanrank.answering.answerer import Answerer
from spanrank.answering.readers import ReaderChoice
from spanrank.calibrators.ranker import load_ranker
from spanrank.data.files import StrPath
from spanrank.errors import SpanrankError, SpanrankWarning

READY_CALIBRATOR = Path(__file__).with_name("ready_calibrator")

# Precision and the answer limit may differ: they move a span's logits little or not at all.
_WINDOW_KEYS = ("window", "overlap", "max_question_tokens")
_MUST_MATCH = ("revision", *_WINDOW_KEYS)


def belongs_to(card: Mapping[str, Any], reader: Mapping[str, Any]) -> bool:
    return all(card["reader"][key] == reader[key] for key in _MUST_MATCH)


def as_fitted(choice: ReaderChoice, card: Mapping[str, Any]) -> ReaderChoice:
    """Fill in what the user left open from the calibrator's own reader."""
    fitted = card["reader"]
    if choice.model not in ("", fitted["model"]):
        return choice
    windows = {key: fitted[key] for key in (*_WINDOW_KEYS, "max_answer_tokens")}
    return replace(
        choice,
        model=fitted["model"],
        revision=choice.revision or fitted["revision"],
        windows=windows | choice.windows,
    )


def open_answerer(
    calibrator: StrPath | None, choice: ReaderChoice, *, must_answer: bool | None
) -> Answerer:
    """An empty `choice.model` is the calibrator's reader; no `calibrator` is the ready one."""
    ranker, card = load_ranker(READY_CALIBRATOR if calibrator is None else calibrator)
    reader = as_fitted(choice, card).open()
    if belongs_to(card, reader.identity):
        if must_answer is None:
            must_answer = card.get("must_answer", not card["reader"]["abstain"])
        return Answerer(reader, ranker, card, must_answer=must_answer)
    if calibrator is not None:
        raise SpanrankError(
            f"{calibrator} was fitted on {_describe(card['reader'])}, and cannot score "
            f"{_describe(reader.identity)}. Use its own reader and settings, or fit another."
        )
    warnings.warn(
        f"No calibrator fits {_describe(reader.identity)}, so `score` is the reader's own and "
        "not a probability of being right. `spanrank fit` makes one.",
        SpanrankWarning,
        stacklevel=3,
    )
    must_answer = not reader.abstain if must_answer is None else must_answer
    return Answerer(reader, None, {}, must_answer=must_answer)


def _describe(reader: Mapping[str, Any]) -> str:
    windows = ", ".join(f"{key} {reader[key]}" for key in _WINDOW_KEYS)
    return f"{reader['model']} at {reader['revision'][:8]} ({windows})"
