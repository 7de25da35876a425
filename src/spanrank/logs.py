"""Logging for workflow jobs."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path

from spanrank.errors import SpanrankError


@contextmanager
def log_to(path: str) -> Iterator[None]:
    """Send everything to the job's log; progress, warnings and errors reach the console too."""
    console = logging.StreamHandler(sys.stderr)
    console.addFilter(lambda r: r.levelno >= logging.WARNING or r.name == "spanrank.progress")
    with Path(path).open("w", encoding="utf-8", buffering=1) as log, redirect_stderr(log):
        file = logging.StreamHandler(log)
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logger = logging.getLogger("spanrank")
        logger.setLevel(logging.INFO)
        logger.handlers, logger.propagate = [file, console], False
        try:
            yield
        except SpanrankError as error:
            logger.error("Error: %s", error)
            raise SystemExit(1) from None
        except Exception:
            logger.exception("The job failed.")
            raise SystemExit(1) from None
        logger.info("Done.")
