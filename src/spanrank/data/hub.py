"""Models from the Hugging Face hub, or from a folder."""

from pathlib import Path

from huggingface_hub import snapshot_download

from spanrank.data.example import fingerprint
from spanrank.data.files import sha256_of
from spanrank.errors import SpanrankError

_SETTINGS_AND_VOCABULARY = ["*.json", "*.txt", "*.model", "*.spm"]


def fetch_model(name: str, revision: str | None = None) -> Path:
    """Return a folder with the model's files. Of several kinds of weights, only one is fetched."""
    if Path(name).is_dir():
        return Path(name)
    for weights in ("*.safetensors", "pytorch_model*.bin"):
        try:
            folder = Path(
                snapshot_download(
                    name,
                    revision=revision,
                    allow_patterns=[*_SETTINGS_AND_VOCABULARY, weights],
                    ignore_patterns=["*/*"],
                )
            )
        except Exception as error:  # The hub's and its HTTP client's errors share no base.
            raise SpanrankError(
                f'The model "{name}" is not a folder and could not be fetched from Hugging Face '
                f"({str(error).strip().partition(chr(10))[0]}). Check the name; with no network, "
                "copy the model to a folder and give that folder's path."
            ) from error
        if any(folder.glob(weights)):
            return folder
    raise SpanrankError(f'The model "{name}" has no PyTorch weights. Choose another model.')


def revision_of(folder: Path) -> str:
    """Return the hub's commit or, for a folder of the user's, a hash of its weights."""
    if folder.parent.name == "snapshots":
        return folder.name
    weights = sorted([*folder.glob("*.safetensors"), *folder.glob("pytorch_model*.bin")])
    return fingerprint(*map(sha256_of, weights))
