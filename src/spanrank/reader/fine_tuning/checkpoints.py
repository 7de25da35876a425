"""Checkpoints that a kill in the middle of writing cannot spoil."""

import logging
import shutil
from pathlib import Path
from typing import Any

from transformers import TrainerCallback

logger = logging.getLogger(__name__)

_MARK = "whole"


def last_whole_checkpoint(folder: Path) -> Path | None:
    """Return the one to go on from, and delete any that was cut short."""
    whole = []
    for checkpoint in folder.glob("checkpoint-*"):
        if (checkpoint / _MARK).exists():
            whole.append(checkpoint)
        else:
            shutil.rmtree(checkpoint)
    return max(whole, key=lambda path: int(path.name.rpartition("-")[2]), default=None)


class MarkWhole(TrainerCallback):
    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        args.distributed_state.wait_for_everyone()  # Each process writes its own random state.
        if state.is_world_process_zero:
            Path(args.output_dir, f"checkpoint-{state.global_step}", _MARK).touch()
            logger.info("Saved step %d of %d.", state.global_step, state.max_steps)
