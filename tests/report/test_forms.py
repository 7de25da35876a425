import csv
import io
import shutil
import subprocess

import pytest

from spanrank.report.forms import to_csv, to_latex, to_markdown
from spanrank.report.table import Fraction, Gain, Table

HOSTILE = r"=1+1 <script> a|b 50% #1 $x_y^z$ {\input ~ & 中文 [a](b)"
TABLE = Table(
    title="Test",
    caption=HOSTILE,
    rows=[
        {"set": HOSTILE, "rows": 1200, "gain": Gain(-1.25, -2.0, -0.04), "AUROC": Fraction(0.5)},
        {"set": "[b]", "rows": None, "gain": Gain(0.0)},
    ],
    notes=[HOSTILE],
)


def test_csv_has_plain_numbers_and_no_formulas():
    first, second = csv.DictReader(io.StringIO(to_csv(TABLE)))
    assert first["set"] == f"'{HOSTILE}"
    assert [first[k] for k in ("rows", "gain", "gain low", "gain high")] == [
        *("1200", "-1.25", "-2.0", "-0.04")
    ]
    assert second["rows"] == second["gain low"] == ""


def test_markdown_keeps_text_as_text():
    text = to_markdown(TABLE)
    assert r"\<script> a\|b" in text
    assert r"[a]\(b)" in text
    assert "| 1,200 | -1.2 [-2.0, 0.0] | 0.500 |" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_whatever_the_text(tmp_path):
    (tmp_path / "table.tex").write_text(to_latex(TABLE), encoding="utf-8")
    subprocess.run(["pdflatex", "-halt-on-error", "table.tex"], cwd=tmp_path, check=True)
    assert (tmp_path / "table.pdf").stat().st_size > 0
