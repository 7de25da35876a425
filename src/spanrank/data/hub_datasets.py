"""Data sets from the Hugging Face hub."""

import logging
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import datasets

from spanrank.data.example_store import save_examples
from spanrank.data.files import StrPath
from spanrank.data.formats.read import examples_from_rows
from spanrank.errors import SpanrankError
from spanrank.progress import track

logger = logging.getLogger(__name__)


def fetch_dataset(
    output: StrPath,
    *,
    name: str,
    split: str,
    config: str | None = None,
    revision: str | None = None,
    columns: Mapping[str, str],
) -> None:
    """Rows are streamed, so Natural Questions' other splits and its HTML never reach the disk."""
    try:
        rows = datasets.load_dataset(name, config, split=split, revision=revision, streaming=True)
    except Exception as error:  # The library's and its HTTP client's errors share no base.
        raise SpanrankError(
            f'The data set "{name}" could not be fetched ({str(error).partition(chr(10))[0]}). '
            f'Check its name; with no network, save its split as "{Path(output).name}" in a '
            "folder, and add data_dir=FOLDER to --config."
        ) from error
    notes: Counter[str] = Counter()
    examples = examples_from_rows(track(rows, name, None), name=name, columns=columns, notes=notes)
    save_examples(output, examples, {"huggingface": name, "split": split, "revision": revision})
    for note, count in notes.items():
        logger.warning("%s: %s: %d", name, note, count)
