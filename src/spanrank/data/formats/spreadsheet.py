"""Keep text from running as a formula in a spreadsheet, in a way that can be undone."""

import re

_FORMULA = re.compile(r"'*+\s*+[=+\-@]|'*+[\t\r]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


def protect(text: str) -> str:
    """Put an apostrophe before a formula, and before text that looks protected already."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unprotect(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and protect(cell[1:]) == cell else cell
