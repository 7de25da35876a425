"""A reader by name: prepared once, then kept in the user's cache."""

import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from spanrank.code_hash import code_hash
from spanrank.data.example import fingerprint
from spanrank.errors import SpanrankError
from spanrank.reader.reader import Reader

logger = logging.getLogger(__name__)


def cache_folder(kind: str) -> Path:
    return user_cache_path("spanrank") / kind


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, kw_only=True)
class ReaderChoice:
    """`windows` are fields of `WindowSettings`. `precision` None is the device's quickest."""

    model: str
    revision: str | None = None
    device: str = "cpu"
    precision: str | None = None
    threads: int | None = None
    windows: dict[str, int] = field(default_factory=dict)

    def open(self) -> Reader:
        if self.device not in ("cpu", "cuda"):
            raise SpanrankError(f'device is "{self.device}". Use "cpu" or "cuda".')
        for name, value in {**self.windows, "threads": self.threads}.items():
            least = 0 if name == "overlap" else 1
            if value is not None and (not isinstance(value, int) or value < least):
                raise SpanrankError(f"{name} is {value!r}. Use a whole number from {least} up.")
        if self.device == "cuda":
            from spanrank.devices import pick_device

            pick_device(self.device)  # Fails before a long download.
        precision = self.precision or ("int8" if self.device == "cpu" else "float16")
        is_onnx = self.device == "cpu" and precision in ("int8", "float32")
        folder = self._prepared(backend="onnx" if is_onnx else "torch", precision=precision)
        options: dict[str, Any] = {"threads": self.threads or available_cores(), **self.windows}
        return Reader(folder, device=self.device, **options)

    def _prepared(self, **form: str) -> Path:
        revision = self.revision
        # A pinned commit names the weights, so a prepared reader opens with no network.
        if Path(self.model).is_dir() or not re.fullmatch("[0-9a-f]{40}", revision or ""):
            from spanrank.data.hub import fetch_model, revision_of

            revision = revision_of(fetch_model(self.model, revision))
        key = fingerprint(self.model, revision, form, code_hash("spanrank.reader.prepare"))
        folder = cache_folder("readers") / key
        if not folder.is_dir():
            from spanrank.reader.prepare import prepare_reader

            logger.info("Preparing %s in %s; this is done once.", self.model, form["precision"])
            prepare_reader(folder, model=self.model, revision=self.revision, **form)
        return folder
