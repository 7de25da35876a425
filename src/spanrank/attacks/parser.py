"""spaCy's English pipeline: tags, dependencies, entities and word vectors.

spaCy's models are not on PyPI, so this one comes from conda-forge, with no conda needed.
"""

import asyncio
import shutil
import tempfile
from functools import cache
from pathlib import Path

import spacy
from platformdirs import user_cache_path
from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract
from spacy.language import Language

from spanrank.data.files import atomic_path
from spanrank.errors import SpanrankError

MODEL = "en_core_web_md"
VERSION = "3.8.0"
_CHANNEL = "conda-forge"


def fetch_parser(folder: Path) -> None:
    """Put the pipeline in `folder`. It is downloaded once a user, and copied from then on."""
    cached = user_cache_path("spanrank") / f"{MODEL}-{VERSION}"
    if not _holds_pipeline(cached):
        _download(cached)
    with atomic_path(folder) as scratch:
        shutil.copytree(cached, scratch)


@cache
def load_parser(folder: Path) -> Language:
    if not _holds_pipeline(folder):
        raise SpanrankError(f"{folder} holds no spaCy pipeline. Delete it and fetch it again.")
    return spacy.load(folder)


def _holds_pipeline(folder: Path) -> bool:
    return (folder / "config.cfg").is_file()


def _download(cached: Path) -> None:
    cached.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
        package = Path(scratch) / "package"
        try:
            asyncio.run(_extract_package(package))
        except Exception as error:  # rattler's errors share no narrower base class.
            raise SpanrankError(
                f"spaCy's {MODEL} {VERSION} cannot be fetched from {_CHANNEL} ({error}). Check "
                f"the network, or copy that model's folder, with its config.cfg, to {cached}."
            ) from error
        if not _holds_pipeline(cached):  # Another process may have been quicker.
            with atomic_path(cached) as partial:
                next(package.rglob("config.cfg")).parent.rename(partial)


async def _extract_package(folder: Path) -> None:
    spec = f"spacy-model-{MODEL} =={VERSION}"
    found = await Gateway().query([_CHANNEL], ["noarch"], [spec], recursive=False)
    records = [record for source in found for record in source]
    if not records:
        raise LookupError(f"it lists no {spec}")
    record = max(records, key=lambda record: record.build_number)
    await download_and_extract(Client(), record.url, folder, record.sha256)
