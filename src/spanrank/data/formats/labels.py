"""Gold answers, in the shapes that nested and flat files give them."""

import re
from collections.abc import Mapping
from typing import Any

from spanrank.data.example import Answer
from spanrank.data.formats.columns import normal
from spanrank.data.formats.printout import parse_printout
from spanrank.data.formats.reading import Claim, Record, plain, quoted

_MEANT_AS_PRINTOUT = re.compile(r"""\s*[\[{]+\s*['"]""")


def gold_answers(
    record: Record, context: str, keys: Mapping[str, str]
) -> tuple[Answer, ...] | None:
    """Return None for an unlabelled question. `keys` maps our fields to the record's keys."""
    key, start_key = keys.get("answers", ""), keys.get("answer_start", "")
    value = plain(record.row.get(key)) if key else None
    starts = plain(record.row.get(start_key)) if start_key else None
    impossible = "is_impossible" in keys and record.flag(keys["is_impossible"])
    if value is None:
        return () if impossible else None
    if isinstance(value, str) and not value.strip():
        if impossible:
            return ()
        # A column of lists spells "no answer" as an empty list; a column of texts cannot.
        if normal(key) == "answers" and not start_key:
            record.reading.note('empty "answers" cells read as unlabelled')
            return None
        record.reading.note("empty answer cells read as unanswerable")
        return ()
    if isinstance(value, str):
        value = _unpacked(record, key, value, context)
    if isinstance(starts, str) and (parsed := parse_printout(starts)) is not None:
        starts = parsed
    claims = _claims(record, key, value, starts)
    if impossible:
        skipped = sum(bool(text.strip()) for text, _ in claims)
        record.reading.note("answers skipped: their question is marked impossible", skipped)
        return ()
    return record.place(context, claims)


def _unpacked(record: Record, key: str, cell: str, context: str) -> Any:
    parsed = parse_printout(cell)
    if parsed is None and not _MEANT_AS_PRINTOUT.match(cell):
        return cell
    if cell != "[]" and cell in context:  # Such as "[1]".
        return cell
    if parsed is None:
        raise record.error(f'"{key}" is a broken list, {quoted(cell)}. Write it as JSON.')
    return parsed


def _claims(record: Record, key: str, value: Any, starts: Any) -> list[Claim]:
    if isinstance(value, Mapping):
        value, starts = _text_and_start(record, key, value)
    texts, offsets = _as_list(value), _as_list(starts)
    offsets += [None] * (len(texts) - len(offsets))
    claims = []
    for text, offset in zip(texts, offsets, strict=False):
        if isinstance(text, Mapping):
            text, offset = _text_and_start(record, key, text)
        claims.append((record.as_text(key, text), record.as_offset("answer_start", offset)))
    return claims


def _text_and_start(record: Record, key: str, answer: Mapping[str, Any]) -> tuple[Any, Any]:
    if answer and "text" not in answer:
        raise record.error(f'an answer in "{key}" has no "text". Add it.')
    return answer.get("text"), answer.get("answer_start", answer.get("start"))


def _as_list(value: Any) -> list[Any]:
    if (value := plain(value)) is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]
