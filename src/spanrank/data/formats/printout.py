"""Parse the lists and dicts that end up in a CSV cell: JSON, or Python's or NumPy's printout.

Python's own parser is of no use: it joins NumPy's `['1902' 'in 1902']` into one string.
"""

import ast
import json
import re
import warnings
from typing import Any

MAX_DEPTH = 20
_TOKEN = re.compile(
    r"""(?P<skip>[\s,:)]++|(?:np\.|numpy\.)?(?:array|list|str_|u?int\d*+|float\d*+)\(
                |dtype=(?:'[^']*+'|\w++)|shape=\([\d, ]*+)
      |(?P<open>[\[{])|(?P<close>[\]}])
      |(?P<text>u?'(?:[^'\\\n]|\\.)*+'|u?"(?:[^"\\\n]|\\.)*+")
      |(?P<number>-?\d++(?:\.\d*+)?)|(?P<null>None|nan|null)""",
    re.VERBOSE,
)


def parse_printout(cell: str) -> Any:
    """Return the list or dict that `cell` spells, with numbers as text; None if it is neither."""
    if not cell.lstrip().startswith(("[", "{", "array(")):
        return None
    try:
        return json.loads(cell, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        pass
    try:
        with warnings.catch_warnings(action="ignore"):  # About unknown escapes.
            return _parse(cell)
    except (ValueError, SyntaxError, TypeError):
        return None


def _parse(cell: str) -> Any:
    stack: list[list[Any]] = [[]]
    at = 0
    while at < len(cell):
        token = _TOKEN.match(cell, at)
        if not token or len(stack) > MAX_DEPTH:
            return None
        at = token.end()
        match token.lastgroup:
            case "open":
                stack.append([])
            case "close" if len(stack) == 1:
                return None
            case "close":
                items = stack.pop()
                is_list = token[0] == "]"
                stack[-1].append(
                    items if is_list else dict(zip(items[::2], items[1::2], strict=True))
                )
            case "text":
                stack[-1].append(ast.literal_eval(token[0]))
            case "number":
                stack[-1].append(token[0])
            case "null":
                stack[-1].append(None)
    return stack[0][0] if len(stack) == len(stack[0]) == 1 else None
