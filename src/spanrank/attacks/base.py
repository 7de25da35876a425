"""What every attack takes and gives."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spanrank.data.example import Edit, Example


@dataclass(frozen=True, kw_only=True)
class AttackSettings:
    """`parser`, `rewording_model` and `embedding_model` are folders that are already fetched."""

    seed: int
    parser: Path
    rewording_model: Path | None = None
    embedding_model: Path | None = None
    device: str = "auto"
    threads: int = 1


@dataclass(frozen=True)
class Skip:
    """An example that an attack left alone. `reason` is one of a few fixed phrases."""

    source_id: str
    reason: str


# (sources, pool, settings) -> one outcome a source, in order. Sources are answerable, and their
# answers have offsets. Fake answers come from the pool: other articles of the source's own split.
Attack = Callable[[Sequence[Example], Sequence[Example], AttackSettings], Iterator[Example | Skip]]


def seeded(source: Example, attack: str, seed: int) -> random.Random:
    """Return the example's own generator, so that sharding and order do not change its outcome."""
    return random.Random(f"{seed}/{attack}/{source.id}")


def derive(source: Example, attack: str, edits: Sequence[Edit], **changes: Any) -> Example:
    """Return the attacked twin of `source`, with `changes` to its question, context or answers."""
    return replace(
        source,
        id=f"{source.id}-{attack}",
        attack=attack,
        source_id=source.id,
        source_passage=source.passage,
        edits=tuple(edits),
        **changes,
    )
