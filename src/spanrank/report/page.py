"""The report: one HTML file that needs nothing else."""

import base64
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from spanrank.data.files import StrPath, read_json
from spanrank.report.headline import headline
from spanrank.report.metrics import Metrics
from spanrank.report.names import PAGE_FOLDER
from spanrank.report.table import Table, show

_FEWEST_TEST_ROWS = 300


def render_page(
    *,
    summary: Metrics,
    tables: Mapping[str, Table],
    figures: Sequence[StrPath],
    examples: Sequence[StrPath],
    provenance: Mapping[str, Any],
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGE_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["show"] = show
    parts = list(map(read_json, examples))
    headlines = [headline(summary, reader) for reader in summary.readers]
    return environment.get_template("report.html").render(
        headlines=headlines,
        small_sets=[s.name for s in headlines[0].sets if s.rows < _FEWEST_TEST_ROWS],
        fewest_rows=_FEWEST_TEST_ROWS,
        tables=tables,
        figures={Path(f).stem: base64.b64encode(Path(f).read_bytes()).decode() for f in figures},
        browser={key: [item for part in parts for item in part[key]] for key in parts[0]},
        provenance=provenance,
        sections={
            key: json.dumps(v, indent=2, ensure_ascii=False) for key, v in provenance.items()
        },
    )
