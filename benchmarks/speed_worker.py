"""One contender of speed.py, in a process of its own: questions on stdin, timings on stdout."""

import json
import re
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

Way = Callable[[Sequence[dict[str, str]]], list[str]]


def dump(model: str, precision: str) -> Way:
    """From text to a shard on disk, as the workflow's `dump_candidates` does it."""
    from spanrank.answering.readers import ReaderChoice
    from spanrank.data.candidate_store import save_readings
    from spanrank.data.example import Example

    reader = ReaderChoice(model=model, precision=precision).open()

    def answer(questions: Sequence[dict[str, str]]) -> list[str]:
        examples = (Example(id=str(n), answers=None, **q) for n, q in enumerate(questions))
        readings = list(reader.read(examples))
        with tempfile.TemporaryDirectory() as work:
            save_readings(Path(work, "shard.parquet"), readings, reader.identity)
        return [reading.ranked(10, abstain=True)[0].text for reading in readings]

    return answer


def answers(model: str) -> Way:
    from spanrank import Pipeline

    pipeline = Pipeline(model)
    return lambda questions: [best[0]["answer"] for best in pipeline(questions, top_k=10)]


def open_way(name: str, model: str) -> Way:
    if name == "answers":
        return answers(model)
    if name in ("int8", "float32"):
        return dump(model, name)
    import speed_peers

    return getattr(speed_peers, name)(model)


def peak_megabytes() -> float:
    """Linux's own count: `getrusage` would include the peak of the process that started this."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


if __name__ == "__main__":
    replies, sys.stdout = sys.stdout, sys.stderr
    way = open_way(*sys.argv[1:])
    for line in sys.stdin:
        questions, started = json.loads(line), time.perf_counter()
        reply = {"answers": way(questions), "seconds": time.perf_counter() - started}
        print(json.dumps({**reply, "megabytes": peak_megabytes()}), file=replies, flush=True)
