"""What a run was made from."""

import platform
from collections.abc import Mapping
from importlib.metadata import distributions
from typing import Any

from spanrank.report.metrics import Metrics

_PACKAGES = {
    *("spanrank", "snakemake", "torch", "transformers", "tokenizers", "onnxruntime", "spacy"),
    *("xgboost", "xgboost-cpu", "scikit-learn", "numpy", "pandas", "pyarrow"),
}


def provenance(settings: Mapping[str, Any], baseline: Metrics) -> dict[str, Any]:
    installed = {d.name: d.version for d in distributions() if d.name in _PACKAGES}
    return {
        "readers": baseline.readers,
        "data": {p["dataset"]: {"rows": p["rows"], **p["origin"]} for p in baseline.profiles},
        "versions": {"python": platform.python_version(), **dict(sorted(installed.items()))},
        "settings": settings,
    }
