"""Give each of the workflow's jobs on one machine cards of its own."""

import logging
import os
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from getpass import getuser
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout

from spanrank.devices import pick_device
from spanrank.errors import SpanrankError

logger = logging.getLogger(__name__)


@contextmanager
def claimed_device(wanted: str, count: int = 1) -> Iterator[str]:
    """Yield "cpu", or "cuda" once `count` cards are this job's. Enter it before CUDA starts."""
    cards = [] if wanted == "cpu" else visible_cards()
    if not cards and wanted != "cuda":
        yield "cpu"
        return
    if 0 < len(cards) < count:
        raise SpanrankError(
            f"This job asked for {count} GPUs, and the machine has {len(cards)}. "
            "Lower fine_tune.gpus."
        )
    with claimed_cards(cards, min(count, len(cards))):
        yield pick_device(wanted)


def visible_cards() -> list[str]:
    """Ask without PyTorch, which reads CUDA_VISIBLE_DEVICES only once."""
    if (listed := os.getenv("CUDA_VISIBLE_DEVICES")) is not None:
        return [card for card in listed.split(",") if card not in ("", "-1")]
    if not shutil.which("nvidia-smi"):
        return []
    command = ["nvidia-smi", "--query-gpu=index", "--format=csv,noheader"]
    done = subprocess.run(command, capture_output=True, text=True)
    return [] if done.returncode else done.stdout.split()


@contextmanager
def claimed_cards(cards: Sequence[str], count: int) -> Iterator[None]:
    """Wait for `count` free cards, and hide the others. A lock ends with its process."""
    # SLURM gives each of its jobs other cards, though often under the same numbers.
    folder = Path(tempfile.gettempdir(), f"spanrank-gpus-{getuser()}-{os.getenv('SLURM_JOB_ID')}")
    has_waited = False
    while True:
        with ExitStack() as locks:
            free = (card for card in cards if _take(locks, folder / card.replace("/", "-")))
            own = list(islice(free, count))
            if len(own) == count:
                if own:
                    os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(own)
                    logger.info("Took GPU %s.", ", ".join(own))
                yield
                return
        if not has_waited:
            logger.info("Waiting for a free GPU.")
        has_waited = True
        time.sleep(random.uniform(0.5, 1.5))  # Two jobs that each want all cards must not tie.


def _take(locks: ExitStack, path: Path) -> bool:
    try:
        locks.enter_context(FileLock(path, timeout=0))
    except Timeout:
        return False
    return True
