"""Fetch a data file by URL."""

import hashlib
import logging
import time
from pathlib import Path

import requests

from spanrank.data.files import StrPath, atomic_path
from spanrank.errors import SpanrankError
from spanrank.progress import track

logger = logging.getLogger(__name__)

_MEGABYTE = 2**20
_SECONDS_BEFORE_RETRY = (1, 4)


def download(url: str, sha256: str, path: StrPath) -> None:
    """Write the file only if its checksum is right. A broken transfer is tried three times."""
    for pause in (*_SECONDS_BEFORE_RETRY, None):
        try:
            with atomic_path(path) as scratch:
                if (found := _transfer(url, scratch)) != sha256:
                    raise SpanrankError(
                        f"{url} has the sha256 {found}, not {sha256}. If the file has changed "
                        "for a good reason, put the new sum in the config."
                    )
            return
        except requests.RequestException as error:
            status = None if error.response is None else error.response.status_code
            fault = f"HTTP {status}" if status else type(error).__name__
            if pause is None or status in (401, 403, 404, 410):
                raise SpanrankError(
                    f"{url} could not be downloaded ({fault}). Fetch it on another machine, save "
                    f'it as "{Path(path).name}" in a folder, and add data_dir=FOLDER to --config.'
                ) from error
            logger.warning("%s: %s; trying again in %d s.", url, fault, pause)
            time.sleep(pause)


def _transfer(url: str, path: Path) -> str:
    digest = hashlib.sha256()
    with requests.get(url, stream=True, timeout=(15, 60)) as response, path.open("wb") as file:
        response.raise_for_status()
        size = response.headers.get("Content-Length")
        megabytes = -(-int(size) // _MEGABYTE) if size else None
        for chunk in track(response.iter_content(_MEGABYTE), url, megabytes, unit="MB"):
            digest.update(chunk)
            file.write(chunk)
    return digest.hexdigest()
