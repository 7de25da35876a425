"""The tables and figures, in the report's order. A table is `build` in the module of its name."""

from pathlib import Path

TABLES = (
    "summary",
    "confidence",
    "transfer",
    "probes",
    "baseline",
    "attacks",
    "bad_cases",
    "splits",
    "claims",
    "clean",
    "mixed",
)
FIGURES = ("risk_coverage", "reliability", "best_rank")

PAGE_FOLDER = Path(__file__).with_name("assets")
PAGE_FILES = sorted(PAGE_FOLDER.iterdir())


def module_of(table: str) -> str:
    return f"spanrank.report.tables.{table}"
