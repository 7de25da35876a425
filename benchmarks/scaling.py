"""Time and peak memory of `predict`, `convert` and a dump, at one and ten times a file's size.

    python benchmarks/scaling.py dev-v2.0.json

The large file holds ten copies of the small one's questions. Times are processor seconds on one
thread, start-up included. This process stays small, since a child's peak starts at its parent's.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

SPANRANK = [sys.executable, "-m", "spanrank"]
DUMP = """
import sys, tempfile
from spanrank.answering.readers import ReaderChoice
from spanrank.data.formats.read import read_examples
from spanrank.reader.dump import dump_shard
reader = ReaderChoice(model="deepset/tinyroberta-squad2", threads=1).open()
with tempfile.TemporaryDirectory() as cache:
    dump_shard(reader, list(read_examples(sys.argv[1])), f"{cache}/out", cache=cache, label="")
"""


def write_copies(source: Path, target: Path, *, every: int, copies: int) -> int:
    count = 0
    with target.open("w") as out:
        for copy in range(copies):
            with source.open(encoding="utf-8") as lines:
                for row in map(json.loads, islice(lines, 0, None, every)):
                    count += 1
                    print(json.dumps({**row, "id": f"{row['id']}/{copy}"}), file=out)
    return count


def measured(command: Sequence[object]) -> tuple[float, float]:
    """Return processor seconds and peak megabytes."""
    _, status, usage = os.wait4(subprocess.Popen(list(map(str, command))).pid, 0)
    if status:
        sys.exit(f"This failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument(
        "--every", type=int, default=120, help="the reader gets every n-th question"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        whole, given, out = (Path(work, name) for name in ("all.jsonl", "in.jsonl", "out.json"))
        measured([*SPANRANK, "convert", arguments.file, "--out", whole])
        steps = {
            "`convert`": (1, [*SPANRANK, "convert", given, "--out", out]),
            "`predict`": (
                arguments.every,
                [*SPANRANK, "predict", given, "--out", out, "--threads", 1],
            ),
            "a dump, as one shard": (arguments.every, [sys.executable, "-c", DUMP, given]),
        }
        write_copies(whole, given, every=10**9, copies=1)
        for _, command in steps.values():
            measured(command)  # A first run also fetches and prepares the reader.
        print("| | questions | seconds | ratio | peak MB | ratio |\n|---" + "|---:" * 5 + "|")
        for name, (every, command) in steps.items():
            runs = [
                (write_copies(whole, given, every=every, copies=copies), *measured(command))
                for copies in (1, 10)
            ]
            counts, seconds, peaks = zip(*runs, strict=True)
            cells = [name, "{:,} → {:,}".format(*counts)]
            cells += ["{:.1f} → {:.1f}".format(*seconds), f"{seconds[1] / seconds[0]:.1f}"]
            cells += ["{:.0f} → {:.0f}".format(*peaks), f"{peaks[1] / peaks[0]:.2f}"]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
