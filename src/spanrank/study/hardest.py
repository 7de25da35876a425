"""The aggressive form of an attack. It lowers the reader's baseline, and so inflates every gain."""

from spanrank.data.example import Example
from spanrank.data.example_store import EXAMPLES, load_examples, save_examples
from spanrank.data.files import StrPath
from spanrank.evaluation.squad import score_answer
from spanrank.progress import track
from spanrank.reader.reader import Reader


def keep_hardest(reader: Reader, variants: StrPath, output: StrPath) -> None:
    """Keep each source's variant with the lowest F1; of equals, the first."""
    examples = load_examples(variants)
    readings = track(reader.read(examples), "Reading variants", len(examples))
    hardest: dict[str, tuple[float, Example]] = {}
    for example, reading in zip(examples, readings, strict=True):
        (answer,) = reading.ranked(1, abstain=reader.abstain)
        _, f1 = score_answer(answer.text, example.gold_texts)
        if example.source_id not in hardest or f1 < hardest[example.source_id][0]:
            hardest[example.source_id] = f1, example
    header = {**EXAMPLES.header(variants), "hardest_for": reader.identity}
    save_examples(output, (example for _, example in hardest.values()), header)
