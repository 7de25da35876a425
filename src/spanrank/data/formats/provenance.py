"""The extra keys that say where an attacked example came from."""

from dataclasses import asdict
from typing import Any, cast, get_args

from spanrank.data.example import Edit, Example, Split
from spanrank.data.formats.printout import parse_printout
from spanrank.data.formats.reading import Record

_TEXTS = ("split", "attack", "source_id", "source_passage")


def provenance_keys(example: Example) -> dict[str, Any]:
    """Return all the keys, or none for an example that has nothing to put in them."""
    keys: dict[str, Any] = {name: getattr(example, name) for name in _TEXTS}
    keys["edits"] = [asdict(edit) for edit in example.edits]
    return keys if any(keys.values()) else {}


def read_provenance(record: Record) -> dict[str, Any]:
    """Return them as arguments for `Example`. A user's own "split" column is not one of them."""
    if "attack" not in record.row or "source_id" not in record.row:
        return {}
    fields: dict[str, Any] = {name: record.text(name, "") for name in _TEXTS}
    if fields["split"] not in get_args(Split):
        raise record.error('"split" must be train, test, control or empty. Change it.')
    if isinstance(cell := record.row.get("edits"), str):
        edits = parse_printout(cell or "[]")
        record = Record({"edits": cell if edits is None else edits}, record.where, record.reading)
    fields["edits"] = tuple(map(_edit, record.children("edits")))
    return fields


def _edit(edit: Record) -> Edit:
    kind, field = edit.text("kind"), edit.text("field")
    start, end = edit.offset("start"), edit.offset("end")
    known = kind in ("inserted", "deleted", "reworded") and field in ("context", "question")
    if not known or start is None or end is None:
        raise edit.error('"edits" is not as spanrank writes it. Remove it.')
    return Edit(cast(Any, kind), cast(Any, field), start, end)
