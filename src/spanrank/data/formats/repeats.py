"""Questions that appear more than once: merge their answers, and refuse a shared id."""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from spanrank.data.example import Example
from spanrank.data.formats.reading import Located, Reading, quoted

MERGED = "repeated questions merged"
_HASHES = struct.Struct("qq")


def merged(located: Iterable[Located], reading: Reading) -> Iterator[Located]:
    """Merge the rows of each question, wherever they stand. This holds them all in memory."""
    groups: dict[tuple[str, str, str], list[Located]] = {}
    for item in located:
        groups.setdefault(_identity(item), []).append(item)
    return (_merge(group, reading) for group in groups.values())


def unique(located: Iterable[Located], reading: Reading) -> Iterator[Example]:
    """Merge a question's neighbouring rows and skip exact copies; keep only ids and hashes."""
    seen: dict[str, bytes] = {}
    for identity, group in groupby(located, _identity):
        where, example = _merge(group, reading)
        hashes = hash(identity), hash(example.answers)
        if example.id not in seen:
            seen[example.id] = _HASHES.pack(*hashes) + where.encode()
            yield example
            continue
        earlier = seen[example.id]
        question, answers = _HASHES.unpack_from(earlier)
        both = f"{earlier[_HASHES.size :].decode()} and {where}"
        if question != hashes[0]:
            fault = f"two different questions have the id {quoted(example.id)}"
            raise reading.error(both, f"{fault}. Give each its own id.")
        if answers != hashes[1]:
            fault = f"the question {quoted(example.id)} comes back with other answers"
            raise reading.error(both, f"{fault}. Sort the rows by id, and they are merged.")
        reading.note(MERGED)


def _identity(item: Located) -> tuple[str, str, str]:
    return item[1].id, item[1].question, item[1].context


def _merge(group: Iterable[Located], reading: Reading) -> Located:
    rows = iter(group)
    where, first = next(rows)
    labelled = first.answers is not None
    added = {}
    for _, repeat in rows:
        reading.note(MERGED)
        labelled |= repeat.answers is not None
        added.update(dict.fromkeys(repeat.answers or ()))
    if not added and labelled == (first.answers is not None):
        return where, first
    own = first.answers or ()
    for answer in own:
        added.pop(answer, None)
    return where, replace(first, answers=(*own, *added))
