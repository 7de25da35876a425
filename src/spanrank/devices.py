"""Where PyTorch runs."""

from spanrank.errors import SpanrankError


def pick_device(wanted: str) -> str:
    """Turn "auto", "cpu" or "cuda" into "cpu" or "cuda". Asking for a missing GPU is an error."""
    import torch

    if wanted == "cpu":
        return "cpu"
    if torch.cuda.is_available():
        return "cuda"
    if wanted == "cuda":
        raise SpanrankError(
            "This job asked for a GPU, and PyTorch finds none. Run it on a machine with a GPU "
            "and a CUDA build of PyTorch, or set device to cpu."
        )
    return "cpu"
