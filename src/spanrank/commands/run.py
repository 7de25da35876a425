"""`spanrank run`: Snakemake, on the workflow that is inside the package."""

import os
import re
import sys
from argparse import Namespace
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_SETS_CORES = re.compile(r"-[a-z]*[cj]\w*$|--(cores|jobs|profile|executor)(=|$)")


def main(arguments: Namespace) -> None:
    packaged = _PACKAGE / "workflow/Snakefile"
    snakefile = packaged if packaged.exists() else _PACKAGE.parents[1] / "Snakefile"  # A checkout.
    cores = [] if any(map(_SETS_CORES.match, arguments.snakemake)) else ["--cores", "all"]
    command = [sys.executable, "-m", "snakemake", *cores, "--snakefile", str(snakefile)]
    os.execv(sys.executable, [*command, *arguments.snakemake])
