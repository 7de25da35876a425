"""The paper's feature groups by name, and the sets that are made of them."""

import random
from math import factorial

from spanrank.errors import SpanrankError

MANUAL = ("q", "c", "E", "l", "p", "se", "sp")
REPRESENTATION = ("v", "h", "A")
# Each group is a function in the `GROUPS` of one of these modules.
GROUP_MODULES = {
    "spanrank.features.lengths": ("q", "c", "l"),
    "spanrank.features.probabilities": ("E", "p", "se", "sp"),
    "spanrank.features.representation": (*REPRESENTATION, "A_without_v"),
}
_NAMED_SETS = {
    "manual": MANUAL,
    "representation": REPRESENTATION,
    "everything": MANUAL + REPRESENTATION,
}


def groups_of(feature_set: str) -> tuple[str, ...]:
    """A feature set is groups or named sets joined by "+", such as "sp+E" or "manual+A"."""
    known = [group for groups in GROUP_MODULES.values() for group in groups]
    groups = [g for part in feature_set.split("+") for g in _NAMED_SETS.get(part, (part,))]
    for group in groups:
        if group not in known:
            raise SpanrankError(
                f'Config: the feature set "{feature_set}" names "{group}". Join some of these '
                f"with +: {', '.join([*known, *_NAMED_SETS])}."
            )
    return tuple(dict.fromkeys(groups))


def uses_states(feature_set: str) -> bool:
    """Pooled states are hundreds of columns, and make a fit take minutes instead of seconds."""
    states = GROUP_MODULES["spanrank.features.representation"]
    return any(group in states for group in groups_of(feature_set))


def group_orders(feature_set: str, count: int, seed: int) -> list[tuple[str, ...]]:
    """Return up to `count` different orders of the set's groups, the written one first."""
    groups = groups_of(feature_set)
    generator = random.Random(f"{seed}/{feature_set}")
    orders = [groups]
    while len(orders) < min(count, factorial(len(groups))):
        if (order := tuple(generator.sample(groups, len(groups)))) not in orders:
            orders.append(order)
    return orders
