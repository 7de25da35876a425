"""Better answers and a trustworthy confidence from any extractive QA model.

`Pipeline` and `SpanrankError` are the whole public API; the modules below them may change.
"""

from typing import TYPE_CHECKING, Any

from spanrank.errors import SpanrankError

if TYPE_CHECKING:
    from spanrank.api import Pipeline

__all__ = ["Pipeline", "SpanrankError"]


def __getattr__(name: str) -> Any:
    # On first use only: workflow jobs and `spanrank --help` must not wait for XGBoost.
    if name == "Pipeline":
        from spanrank.api import Pipeline

        return Pipeline
    raise AttributeError(f"module 'spanrank' has no attribute '{name}'")
