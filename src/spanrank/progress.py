"""Progress with a time estimate: a bar on a terminal, a line now and then anywhere else."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 30


def track(items: Iterable[Item], label: str, total: int | None, unit: str = "q") -> Iterator[Item]:
    """Yield the items. With an empty label, show nothing."""
    if not label:
        yield from items
        return
    # Parallel workflow jobs share a terminal, and their bars would overwrite each other.
    if sys.stderr.isatty() and not logger.isEnabledFor(logging.INFO):
        yield from tqdm(items, desc=label, total=total, unit=unit, leave=False, delay=1)
        return
    started = reported = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if (now := time.monotonic()) - reported >= _SECONDS_BETWEEN_LINES:
            reported = now
            logger.info(tqdm.format_meter(done, total or 0, now - started, 0, label, unit=unit))
