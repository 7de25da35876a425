"""Loading the two models, and the sentence similarity."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

from spanrank.errors import SpanrankError


def load_model(kind: Any, folder: Path | None, setting: str, device: str) -> tuple[Any, Any]:
    """Return (tokenizer, model). `kind` is an Auto class; `setting` is named in errors."""
    if folder is None or not (folder / "config.json").is_file():
        raise SpanrankError(
            f"{setting} is {folder}, which is not a model's folder. "
            "Give the folder of a fetched Hugging Face model."
        )
    try:
        model = kind.from_pretrained(folder, dtype=torch.float32)
        return AutoTokenizer.from_pretrained(folder), model.to(device).eval()
    except (OSError, ValueError) as error:
        raise SpanrankError(
            f"{folder} cannot serve as {setting}: {str(error).splitlines()[0]} "
            f"Give a model that {kind.__name__} loads."
        ) from error


@contextmanager
def one_torch_thread() -> Iterator[None]:
    """Keep each operation on one thread: how a sum is split changes its last bits."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


class Int8Linear(torch.nn.Module):
    """A linear layer in 8-bit integers, with a scale for each row of its input.

    PyTorch's own layer has one scale a batch, so one row's outlier would blur all the others.
    """

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach()
        scales = weight.abs().amax(dim=1).clamp_min(1e-12) / 127
        zeros = torch.zeros(len(scales), dtype=torch.long)
        integers = torch.quantize_per_channel(weight, scales, zeros, 0, torch.qint8)
        self.packed = torch.ops.quantized.linear_prepack(integers, None)
        self.bias = linear.bias
        self.weight = None  # T5 looks at this attribute's type.

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        scale = rows.abs().amax(dim=-1, keepdim=True).clamp_min(1e-12)
        result: torch.Tensor = torch.ops.quantized.linear_dynamic(rows / scale, self.packed, True)
        result *= scale
        return result if self.bias is None else result + self.bias


def quantise(module: torch.nn.Module) -> None:
    """Replace the linear layers below `module` in place, where PyTorch has int8 kernels."""
    if torch.backends.quantized.engine == "none" or not hasattr(torch, "quantize_per_channel"):
        return
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        for name, child in module.named_children():
            if isinstance(child, torch.nn.Linear):
                setattr(module, name, Int8Linear(child))
            else:
                quantise(child)


class Similarity:
    """The cosine between mean-pooled sentence embeddings."""

    def __init__(self, folder: Path | None, device: str) -> None:
        self._tokenizer, self._model = load_model(AutoModel, folder, "embedding_model", device)

    @torch.inference_mode()
    def __call__(self, original: str, rewordings: Sequence[str]) -> list[float]:
        if not rewordings:
            return []
        batch = self._tokenizer(
            [original, *rewordings], padding=True, truncation=True, return_tensors="pt"
        ).to(self._model.device)
        states = self._model(**batch).last_hidden_state * batch["attention_mask"][..., None]
        vectors = torch.nn.functional.normalize(states.sum(dim=1))
        return (vectors[1:] @ vectors[0]).tolist()
