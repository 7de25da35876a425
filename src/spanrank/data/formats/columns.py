"""Which of a file's columns holds which field."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from spanrank.data.formats.reading import Reading, Record, quoted
from spanrank.data.formats.table import CellRow, listed

# The likeliest name comes first.
KNOWN_NAMES = {
    "id": ("id", "qid", "question_id", "qas_id", "example_id", "q_review_id", "uid"),
    "question": ("question", "question_text", "query", "questions"),
    "context": ("context", "passage", "paragraph", "context_text", "review", "document", "text"),
    "answers": ("answers", "answer", "answer_text", "answers_text", "gold_answer", "gold_answers"),
    "answer_start": ("answer_start", "answers_answer_start", "answer_starts", "start"),
    "title": ("title",),
    "is_impossible": ("is_impossible",),
}
OPTIONS = ("id", "question", "context", "answers", "answer_start", "title")
ADVICE = 'Call the columns "question" and "context", or give their names with the columns option.'


@lru_cache(maxsize=1024)
def normal(name: object) -> str:
    """Make "Answer Start", "answerStart" and "answer.start" one name."""
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def column_named(names: Iterable[str], wanted: str) -> str | None:
    return next((name for name in names if normal(name) == normal(wanted)), None)


def check_option(reading: Reading) -> None:
    for field in reading.columns:
        if field not in OPTIONS:
            fault = f"the columns option names {quoted(field)}, which is not a field"
            raise reading.error("", f"{fault}. Use {', '.join(OPTIONS)}.")


def has_question_and_context(names: Iterable[str], chosen: Mapping[str, str]) -> bool:
    return {"question", "context"} <= _candidates(tuple(names), tuple(chosen.items())).keys()


def resolve(record: Record, **layout_names: str) -> dict[str, str]:
    """Map fields to the record's keys. The user's names win over the layout's, then guesses."""
    names: Sequence[str] = tuple(record.row)
    chosen = record.reading.columns
    found = _candidates(names, tuple({**layout_names, **chosen}.items()))
    for field in ("question", "context", *chosen):
        # JSON rows may leave out their labels, so only the first row must have those columns.
        if field not in found and (
            field in ("question", "context") or not record.reading.questions
        ):
            wanted = quoted(chosen.get(field, field))
            if isinstance(record.row, CellRow) and field in ("question", "context"):
                raise record.error(f"the row ends before its {wanted} cell. Complete or remove it.")
            advice = "Check the columns option." if field in chosen else ADVICE
            raise record.error(f"{wanted} is missing; found {listed([*map(str, names)])}. {advice}")
    for field, keys in found.items():
        if len(keys) > 1:
            raise record.error(f"two columns could be {field}: {listed(keys)}. Rename one.")
    return {field: keys[0] for field, keys in found.items()}


@lru_cache(maxsize=16)
def _candidates(
    names: tuple[str, ...], chosen: tuple[tuple[str, str], ...]
) -> dict[str, list[str]]:
    by_normal: dict[str, list[str]] = {}
    for name in names:
        by_normal.setdefault(normal(name), []).append(name)
    wanted = dict(chosen)
    taken = set(map(normal, wanted.values()))
    found = {}
    for field, known in KNOWN_NAMES.items():
        if field in wanted:
            options = [normal(wanted[field])]
        else:
            options = [name for name in map(normal, known) if name not in taken]
        if keys := next((by_normal[name] for name in options if name in by_normal), None):
            found[field] = keys
    return found
