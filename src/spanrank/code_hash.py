"""A hash of the code that a step runs, so that an edit redoes that step and no other."""

import ast
import hashlib
import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
# Parsing only these statements, not whole files, keeps a run with nothing to do quick.
_IMPORT = re.compile(r"^[ \t]*((?:from|import) spanrank\b(?:[^\n(]*\([^)]*\)|[^\n]*))", re.M)


def code_hash(*roots: Path | str) -> str:
    """Hash scripts or modules (by dotted name), and all that they import from spanrank.

    The hash ignores where the files lie and when they were written. A module that is imported by
    a computed name, such as a back end or an attack, must be given as a root of its own.
    """
    pending = [root if isinstance(root, Path) else _module_file(root) for root in roots]
    files: set[Path] = set()
    while pending:
        file = pending.pop()
        if file not in files:
            files.add(file)
            pending += _imported_files(file)
    return hashlib.sha256(b"".join(sorted(map(_digest, files)))).hexdigest()[:16]


def _module_file(name: str) -> Path:
    return _PACKAGE.joinpath(*name.split(".")[1:]).with_suffix(".py")


@cache
def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


@cache
def _imported_files(file: Path) -> list[Path]:
    names: list[str] = []
    for statement in _IMPORT.findall(file.read_text(encoding="utf-8")):
        match ast.parse(statement).body[0]:
            case ast.ImportFrom(module=str(module), names=aliases):
                names += [module, *(f"{module}.{alias.name}" for alias in aliases)]
            case ast.Import(names=aliases):
                names += [alias.name for alias in aliases]
    return [path for path in map(_module_file, names) if path.is_file()]
