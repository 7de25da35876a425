"""Install the pinned PyTorch, without its gigabytes of CUDA libraries where there is no GPU."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"]
# PyTorch's makers publish their CPU builds apart; on Linux the usual package is the CUDA one.
CPU_BUILDS = "https://download.pytorch.org/whl/cpu/torch/"

if sys.platform == "linux" and not shutil.which("nvidia-smi") and not find_spec("torch"):
    pin = next(p for p in Path("constraints.txt").read_text().split() if p.startswith("torch=="))
    cpu_build = [*PIP, f"{pin}+cpu", "--no-deps", "--retries", "1", "--find-links", CPU_BUILDS]
    if subprocess.run(cpu_build, check=False).returncode:
        sys.exit(
            f"No CPU build of {pin} could be installed. Install one into .venv by hand, or accept "
            f"the large CUDA build with: .venv/bin/pip install {pin}"
        )
