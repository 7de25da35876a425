"""Putting several one-place changes of a text into one rewording."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

_Change = tuple[int, int, list[str]]  # Words start to end of the original, and their replacement.


def with_swaps(original: str, rewording: str, others: Iterable[str]) -> str:
    """Add to `rewording` the change of each other that replaces one run of words elsewhere."""
    words = _split(original)
    changes = _changes(words, _split(rewording))
    for other in others:
        match _changes(words, _split(other)):
            case [(start, end, new)] if start < end and new:
                # Neighbouring words must agree ("a", "an"), so one stays between two changes.
                if all(end < first or last < start for first, last, _ in changes):
                    changes.append((start, end, new))
    for start, end, new in sorted(changes, reverse=True):
        words[start:end] = new
    return "".join(words)


def _split(text: str) -> list[str]:
    return re.findall(r"\s*(?:\w+|[^\w\s])|\s+", text)


def _changes(before: list[str], after: list[str]) -> list[_Change]:
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [(i, j, after[k:m]) for kind, i, j, k, m in steps if kind != "equal"]
