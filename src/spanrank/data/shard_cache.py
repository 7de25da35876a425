"""Costly shards, kept under a hash of all that they were made from.

Snakemake deletes a job's outputs whenever anything upstream ran, even if it gave the same rows.
"""

import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from spanrank.data.files import StrPath, atomic_path

logger = logging.getLogger(__name__)


def reuse_or_make(output: StrPath, cache: StrPath, key: str, make: Callable[[Path], None]) -> None:
    """Put the shard named by `key` at `output`. `make` writes it, whole, if it is new."""
    stored = Path(cache, f"{key}.parquet")
    if stored.exists():
        logger.info("Reused %s: its inputs and code are unchanged.", stored)
    else:
        make(stored)
    with atomic_path(output) as scratch:
        try:
            os.link(stored, scratch)
        except OSError:  # Some file systems have no hard links.
            shutil.copyfile(stored, scratch)
