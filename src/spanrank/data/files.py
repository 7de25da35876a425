"""Files that are written whole or not at all, and that carry a format version."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spanrank.errors import SpanrankError

StrPath = str | os.PathLike[str]


@contextmanager
def atomic_path(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path, for a file or a folder, that becomes `path` if the block succeeds."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".partial-{os.getpid()}-{target.name}")
    try:
        yield scratch
        if scratch.is_dir() and target.is_dir():
            shutil.rmtree(target)
        scratch.replace(target)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)


def write_text(path: StrPath, text: str) -> None:
    with atomic_path(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def write_json(path: StrPath, content: object) -> None:
    write_text(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")


def read_json(path: StrPath) -> Any:
    try:
        return json.loads(Path(path).read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise SpanrankError(f"{path} cannot be read ({error}). Make it again.") from error


def sha256_of(path: StrPath) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_format(path: StrPath, header: Mapping[str, Any], kind: str, version: int) -> None:
    """Refuse a stored file of another kind, or one from a later spanrank."""
    if header.get("format") != kind:
        raise SpanrankError(f"{path} is not a spanrank {kind} file. Check the path.")
    if header["version"] > version:
        raise SpanrankError(
            f"{path} has {kind} format {header['version']}, and this spanrank reads up to "
            f"{version}. Upgrade spanrank."
        )
