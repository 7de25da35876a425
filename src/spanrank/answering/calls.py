"""The ways to put questions to a `Pipeline`: those of transformers' old QA pipeline, and more."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any

from spanrank.data.example import Example
from spanrank.errors import SpanrankError


def parse_call(question: Any, context: Any) -> tuple[Iterator[tuple[list[Example], bool]], bool]:
    """Return each question's passages and whether they were a list; and if one question came."""
    is_single = isinstance(question, str | Mapping)
    if not is_single and not isinstance(question, Iterable):
        raise SpanrankError(f"question is {question!r}. Give a text, a list of texts, or rows.")
    if context is None:
        rows = enumerate([question] if is_single else question, 1)
        pairs = (_of_row(number, row) for number, row in rows)
    elif is_single:
        pairs = (pair for pair in [(question, context)])
    else:
        questions = list(question)
        contexts = list(repeat(context, len(questions))) if _is_scalar(context) else list(context)
        if len(contexts) != len(questions):
            raise SpanrankError(
                f"There are {len(questions)} questions and {len(contexts)} contexts. Give one "
                "context for all, or one context (or list of passages) for each question."
            )
        pairs = (pair for pair in zip(questions, contexts, strict=True))
    return (_examples(number, *pair) for number, pair in enumerate(pairs, 1)), is_single


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable)


def _of_row(number: int, row: Any) -> tuple[Any, Any]:
    if not isinstance(row, Mapping) or not {"question", "context"} <= row.keys():
        raise SpanrankError(
            f'Question {number} has no context. Pass context=, or rows with "question" and '
            '"context".'
        )
    return row["question"], row["context"]


def _examples(number: int, question: Any, context: Any) -> tuple[list[Example], bool]:
    passages = [context] if _is_scalar(context) else list(context) or [""]
    for field, text in (("question", question), *zip(repeat("context"), passages)):
        if not isinstance(text, str):
            kind = type(text).__name__
            raise SpanrankError(f"Question {number}: the {field} is a {kind}. Give a text.")
        if not text.isascii() and any("\ud800" <= char <= "\udfff" for char in text):
            raise SpanrankError(
                f"Question {number}: the {field} holds half of a UTF-16 pair. Decode it again."
            )
    examples = [
        Example(id=str(number), question=question, context=p, answers=None) for p in passages
    ]
    return examples, not _is_scalar(context)
