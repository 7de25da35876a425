"""A table as CSV, Markdown and LaTeX. Names and notes come from users, and stay text in each."""

import csv
import io
import re
from typing import Any

from spanrank.data.formats.spreadsheet import protect
from spanrank.report.table import Gain, Grid, Table, columns_of

_LATEX = {
    **{char: f"\\{char}" for char in "#$%&_{}"},
    **{char: f"{{{char}}}" for char in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "–": "--",
    "→": r"$\to$",
    "λ": r"$\lambda$",
}
_LONGEST_UNWRAPPED = 45


def to_csv(table: Table) -> str:
    rows = [dict(pair for item in row.items() for pair in _csv_cells(*item)) for row in table.rows]
    text = io.StringIO()
    writer = csv.DictWriter(text, columns_of(rows), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _csv_cells(name: str, value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, Gain):
        parts = zip((name, f"{name} low", f"{name} high"), value, strict=True)
        return [(part, round(number, 4)) for part, number in parts if number is not None]
    if isinstance(value, float):
        return [(name, round(value, 4))]
    return [(name, protect(value) if isinstance(value, str) else value)]


def to_markdown(table: Table) -> str:
    notes = "\n".join(f"- {_markdown(note)}" for note in table.notes)
    parts = [f"# {table.title}", _markdown(table.caption), *map(markdown_grid, table.grids), notes]
    return "\n\n".join(filter(None, parts)) + "\n"


def markdown_grid(grid: Grid) -> str:
    """Columns are padded, so that the file reads well in a terminal too."""
    rows = [list(map(_markdown, row)) for row in (grid.header, *grid.cells)]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    columns = list(zip(widths, grid.is_number, strict=True))
    rows.insert(1, ["-" * (width - 1) + (":" if right else "-") for width, right in columns])
    return "\n".join(
        "| "
        + " | ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, (width, right) in zip(row, columns, strict=True)
        )
        + " |"
        for row in rows
    )


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*|<]|(?<=\])\(|\b_|_\b|&(?=#?\w+;)", r"\\\g<0>", " ".join(text.split()))


def to_latex(table: Table) -> str:
    """Return a document that compiles alone with pdflatex; its tables paste into any other."""
    lines = [
        r"\documentclass{article}",
        r"\usepackage[paperwidth=42cm,paperheight=29.7cm,margin=1.5cm]{geometry}",
        r"\usepackage{longtable}",
        r"\begin{document}",
        rf"\section*{{{_latex(table.title)}}}",
        _latex(table.caption),
    ]
    for grid in table.grids:
        longest = [max(map(len, column)) for column in zip(*grid.cells, strict=True)]
        alignment = "".join(
            "r" if right else "p{9cm}" if length > _LONGEST_UNWRAPPED else "l"
            for right, length in zip(grid.is_number, longest, strict=True)
        )
        header, *rows = (" & ".join(map(_latex, r)) + r" \\" for r in (grid.header, *grid.cells))
        lines += [rf"\begin{{longtable}}{{{alignment}}}", r"\hline", header, r"\hline\endhead"]
        lines += [*rows, r"\hline", r"\end{longtable}"]
    lines += [rf"\par\noindent {_latex(note)}" for note in table.notes]
    return "\n".join([*lines, r"\end{document}", ""])


def _latex(text: str) -> str:
    """pdflatex stops at a character that its fonts lack, so such a one is written by number."""
    return "".join(
        _LATEX.get(
            char, char if " " <= char <= "~" or char in _ACCENTED else f"(U+{ord(char):04X})"
        )
        for char in " ".join(text.split())
    )


_ACCENTED = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝ"
