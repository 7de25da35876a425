"""From raw files to a data set that is split and capped."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from spanrank.data.addsent import mark_attacked_rows
from spanrank.data.example import Example, fingerprint
from spanrank.data.example_store import load_examples, save_examples
from spanrank.data.files import StrPath, sha256_of
from spanrank.data.formats.read import read_examples
from spanrank.data.splits import article_sides, sample_every_article, split_by_article
from spanrank.errors import SpanrankError

logger = logging.getLogger(__name__)


def build_dataset(
    name: str,
    files: Sequence[StrPath],
    output: StrPath,
    *,
    original: StrPath | None,
    entry: Mapping[str, Any],
    train_share: float,
    seed: int,
) -> None:
    """Articles that the `original` data set holds keep the side that they have there."""
    notes: Counter[str] = Counter()
    examples = _read_labelled(files, entry["columns"], notes)
    originals = load_examples(original) if original else []
    trains, fine_tunes = entry["role"] in ("train", "held_out"), entry["role"] == "fine_tuning"
    if fine_tunes:
        _check_unseen(examples, originals, files[0])
        examples = [replace(example, split="train") for example in examples]
    else:
        # AddSent is made from SQuAD: its articles that the original lacks are for testing only.
        share = train_share if trains and not entry["addsent"] else 0
        fixed = article_sides(originals)
        examples = split_by_article(examples, train_share=share, seed=seed, fixed=fixed)
    if entry["addsent"]:
        examples = mark_attacked_rows(examples, str(files[0]))
    capped = sample_every_article(examples, entry["cap"], f"{seed}/{name}")
    notes["rows left out by the cap"] = len(examples) - len(capped)

    sides = Counter(example.split for example in capped)
    if not (sides["test"] or fine_tunes) or (trains and not sides["train"]):
        raise SpanrankError(
            f"{files[0]}: {sides['train']} rows would train and {sides['test']} would test. Rows "
            "that share a title, a passage or a question stay together, so add rows on other "
            "passages, or give the data set the role probe, which only tests."
        )
    for note, count in (+notes).items():
        logger.log(
            logging.INFO if "cap" in note else logging.WARNING, "%s: %s: %d", name, note, count
        )
    sources = [{"file": Path(file).name, "sha256": _checksum(Path(file))} for file in files]
    save_examples(output, capped, {"sources": sources, "notes": dict(+notes)})


def _check_unseen(examples: Sequence[Example], originals: Sequence[Example], file: StrPath) -> None:
    scored = {example.context for example in originals}
    if seen := next((example for example in examples if example.context in scored), None):
        raise SpanrankError(
            f'{file}, question "{seen.id}": its passage is also in the original data set, so the '
            "reader would be scored on what it learnt. Take such rows out of one of the two."
        )


def _read_labelled(
    files: Sequence[StrPath], columns: Mapping[str, str], notes: Counter[str]
) -> list[Example]:
    examples = []
    file_of: dict[str, StrPath] = {}
    for file in files:
        for example in read_examples(file, columns=columns, notes=notes):
            if file_of.setdefault(example.id, file) != file:
                raise SpanrankError(
                    f'{file_of[example.id]} and {file}: both have the id "{example.id}". '
                    "Give each question its own id."
                )
            if example.answers is None:
                notes["unlabelled rows left out"] += 1
            else:
                examples.append(replace(example, split=""))
    if not examples:
        raise SpanrankError(f"{files[0]} has no labelled question. Add an `answers` field.")
    return examples


def _checksum(path: Path) -> str:
    if path.is_dir():
        return fingerprint(*(sha256_of(file) for file in sorted(path.rglob("*")) if file.is_file()))
    return sha256_of(path)
