"""Predicted answers: SQuAD's `{id: text}`, or rows with an id and an answer."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spanrank.data.files import StrPath
from spanrank.data.formats.columns import column_named
from spanrank.data.formats.reading import Reading, Record, quoted
from spanrank.data.formats.source import file_records
from spanrank.data.formats.spreadsheet import unprotect
from spanrank.data.formats.table import CellRow, Header

_ANSWER_NAMES = ("prediction_text", "prediction", "answer")
_ADVICE = 'Predictions are {"id": "text", …}, or rows with "id" and "answer".'


def read_predictions(path: StrPath) -> dict[str, str]:
    """Return each id's answer. An empty or null answer means "no answer"."""
    reading = Reading(str(path))
    header = Header(lambda names: _keys(names) is not None, _ADVICE)
    answers: dict[str, str] = {}
    places: dict[str, str] = {}
    for record in file_records(Path(path), reading, header):
        for given_id, answer in _pairs(record):
            if not (question_id := given_id.strip()):
                raise record.error("an answer has no id. Add it.")
            first_place = places.setdefault(question_id, record.where)
            if answers.setdefault(question_id, answer) != answer:
                raise reading.error(
                    f"{first_place} and {record.where}",
                    f"the id {quoted(question_id)} has two different answers. Keep one.",
                )
    if not answers:
        raise reading.error("", f"there are no predictions in it. {_ADVICE}")
    return answers


def _keys(names: Iterable[str]) -> tuple[str, str] | None:
    id_key = column_named(names, "id")
    answer_key = next(filter(None, (column_named(names, name) for name in _ANSWER_NAMES)), None)
    return (id_key, answer_key) if id_key and answer_key else None


def _pairs(record: Record) -> Iterator[tuple[str, str]]:
    in_table = isinstance(record.row, CellRow)
    if keys := _keys(record.row):
        question_id, answer = map(record.text, keys)
        yield (unprotect(question_id), unprotect(answer)) if in_table else (question_id, answer)
    elif in_table or "id" in record.row:
        raise record.error(f"this row has no answer. {_ADVICE}")
    else:
        for key, value in record.row.items():
            if not isinstance(value, str | int | None):
                raise record.error(f"{quoted(key)} holds a {type(value).__name__}. {_ADVICE}")
            yield record.as_text("id", key), record.as_text("answer", value)
