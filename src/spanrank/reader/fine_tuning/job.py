"""Fine-tune a reader, and go on from the last checkpoint if an earlier try was stopped."""

import logging
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from spanrank.code_hash import code_hash
from spanrank.data.example import fingerprint
from spanrank.data.files import StrPath, atomic_path, sha256_of, write_json
from spanrank.data.hub import revision_of
from spanrank.errors import SpanrankError
from spanrank.reader.fine_tuning import training
from spanrank.reader.fine_tuning.checkpoints import last_whole_checkpoint
from spanrank.reader.fine_tuning.recipe import Hardware, Recipe

logger = logging.getLogger(__name__)


def fine_tune(
    base: Path,
    files: Sequence[StrPath],
    output: StrPath,
    *,
    recipe: Recipe,
    hardware: Hardware,
    windows: Mapping[str, int],
    cache: StrPath,
) -> None:
    """Checkpoints lie in `cache`, since Snakemake deletes the outputs of a job that failed.

    They are named by all that the weights depend on, so another job's are never taken up.
    """
    # A checkpoint counts its place in the data by passes, so the split of a batch is in the name.
    split = hardware.processes, hardware.split(recipe.batch)
    sources = revision_of(base), *map(sha256_of, files)
    work = Path(cache, fingerprint(code_hash(__name__), recipe, split, windows, sources))
    model = work / training.MODEL_FOLDER
    if model.is_dir():
        logger.info("Reused %s: its inputs and code are unchanged.", model)
    else:
        if checkpoint := last_whole_checkpoint(work):
            logger.warning("Fine-tuning goes on from %s.", checkpoint)
        job = {
            "base": str(base),
            "files": list(map(str, files)),
            "recipe": asdict(recipe),
            "hardware": asdict(hardware),
            "windows": windows,
            "checkpoint": checkpoint and str(checkpoint),
        }
        write_json(work / training.JOB_FILE, job)
        if hardware.processes == 1:
            training.train(work)
        else:
            _train_in_parallel(work, hardware.processes)
    for checkpoint in work.glob("checkpoint-*"):
        shutil.rmtree(checkpoint)
    with atomic_path(output) as scratch:
        shutil.copytree(model, scratch)


def _train_in_parallel(work: Path, processes: int) -> None:
    torchrun = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    command = [sys.executable, *torchrun, f"--nproc-per-node={processes}"]
    command += ["--module", training.__name__, str(work)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        for line in process.stderr or ():
            training.logger.info("%s", line.rstrip())
    if process.returncode:
        raise SpanrankError(
            "A fine-tuning process failed; its messages are above. If a card ran out of memory, "
            "lower fine_tune.device_batch."
        )
