"""Where a data set's raw files are, or will be once fetched."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

from spanrank.errors import SpanrankError

_ENDINGS = ("", ".json", ".jsonl", ".csv", ".tsv", ".parquet", ".xlsx")


def downloads_by_file_name(name: str, entry: Mapping[str, Any]) -> dict[str, Mapping[str, str]]:
    """A URL that does not end in a file's name, as AddSent's, takes the data set's."""
    named = {}
    for download in entry.get("downloads", ()):
        last = Path(urlparse(download["url"]).path)
        named[last.name if last.suffix else name] = download
    if len(named) < len(entry.get("downloads", ())):
        raise SpanrankError(f"Config: two downloads of datasets.{name} have one file name.")
    return named


def raw_files(
    name: str, entry: Mapping[str, Any], *, data_dir: str | None, raw: Path, workflow: Path
) -> list[Path]:
    """Prefer files in `data_dir`; name a file under `raw` for any that must be fetched."""
    if "path" in entry:
        given = Path(entry["path"]).expanduser()
        found = given if given.exists() else _find(data_dir, given.name) or _find(data_dir, name)
        # The demo sample lies beside the Snakefile, wherever that is installed.
        if not (found := found or workflow / given).exists():
            raise SpanrankError(
                f'Config: datasets.{name}.path is "{given}", and there is no such file. Correct '
                "the path, or put the file in data_dir."
            )
        return [found]
    if whole := _find(data_dir, name):
        return [whole]
    if "huggingface" in entry:
        return [raw / "huggingface" / f"{name}.parquet"]
    files = downloads_by_file_name(name, entry)
    return [_find(data_dir, file) or raw / "downloads" / name / file for file in files]


def _find(data_dir: str | None, name: str) -> Path | None:
    if data_dir is None:
        return None
    stem = name.removesuffix(".gz")
    paths = (Path(data_dir, stem + ending + gz) for ending in _ENDINGS for gz in ("", ".gz"))
    return next((path for path in paths if path.exists()), None)
