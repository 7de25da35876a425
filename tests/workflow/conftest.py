"""A small study, run once by Snakemake itself from a copy of the repository."""

import csv
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

REPOSITORY = Path(__file__).parents[2]
PARTS = "Snakefile config.yaml config.schema.yaml demo envs profiles rules src workflow_scripts"
DROPPED = "add_answer_position invalidate_answer perturb_question add_sent_diverse perturb_answer"

CONFIG = {
    "datasets": {
        **dict.fromkeys(DROPPED.split()),
        "sample": {"cap": 60, "shards": 3},
        "add_k_sent_diverse": {"cap": 20, "hardest_of": 2},
        "mine": {"path": "mine.csv", "columns": {"context": "Body"}, "role": "held_out"},
    },
    "paper": {
        "rounds": 5,
        "manual_grid": {"feature_sets": ["sp+E", "manual"], "datasets": None, "orders": 2},
        "splits_table": {"datasets": ["mine"]},
    },
}


@dataclass
class Study:
    folder: Path

    @property
    def results(self):
        return self.folder / "results/demo"

    def command(self, *arguments, cores=2):
        settings = ["--configfile", "small.yaml", "--cores", str(cores)]
        return [sys.executable, "-m", "snakemake", *settings, *arguments]

    def run(self, *arguments, cores=2):
        command = self.command(*arguments, cores=cores)
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def jobs(self, *arguments):
        """Run, and count the jobs by rule."""
        return Counter(re.findall(r"^(?:local)?rule (\w+):", self.run(*arguments), re.M))

    def table(self, name):
        with (self.results / f"tables/{name}.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def edit(self, module):
        with (self.folder / "src/spanrank" / module).open("a") as file:
            file.write("# An edit.\n")


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    for part in PARTS.split():
        (shutil.copytree if (REPOSITORY / part).is_dir() else shutil.copy)(
            REPOSITORY / part, folder / part
        )
    (folder / "small.yaml").write_text(yaml.safe_dump(CONFIG))
    with (folder / "mine.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["question", "Body", "answer"])
        for n in range(12):
            passage = f"😀 </script><img src=x> Ship {n} was built by Ann Lee. It sank."
            rows.writerow([f"Who built ship {n}?", passage, "Ann Lee"])
    study = Study(folder)
    study.output = study.run()
    return study


@pytest.fixture
def study(finished, tmp_path):
    """A copy to change. The models, which are large and only read, are linked."""

    def copy(source, target):
        (os.link if Path(source).stat().st_size > 2**22 else shutil.copy2)(source, target)

    return Study(shutil.copytree(finished.folder, tmp_path / "study", copy_function=copy))
