"""`spanrank run`: Snakemake, on the workflow that is inside the package."""

import os
import re
import sys
from argparse import Namespace
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_PROFILE = "profiles/slurm"  # Means the packaged one, unless the user has a copy.
_SETS_CORES = re.compile(r"-[a-z]*[cj]\w*$|--(cores|jobs|profile|executor)(=|$)")


def main(arguments: Namespace) -> None:
    packaged = _PACKAGE / "workflow"
    root = packaged if packaged.exists() else _PACKAGE.parents[1]  # A checkout.
    cores = [] if any(map(_SETS_CORES.match, arguments.snakemake)) else ["--cores", "all"]
    command = [sys.executable, "-m", "snakemake", *cores, "--snakefile", str(root / "Snakefile")]
    for argument in arguments.snakemake:
        flag, equals, value = argument.rpartition("=")
        is_ours = value.rstrip("/") == _PROFILE and not Path(value).exists()
        command.append(f"{flag}{equals}{root / _PROFILE}" if is_ours else argument)
    os.execv(sys.executable, command)
