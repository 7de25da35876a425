"""Sentence boundaries as character offsets.

Rules, not a parser: the features need thousands of passages a second, with no model loaded.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

Span = tuple[int, int]

# A stop with its closing quotes and footnote marks, then space; a CJK stop; or a blank line.
_BOUNDARY = re.compile(
    r"""(?<![.!?])[.!?]++["'”’)]*+(?:\[[^\]\[]{1,20}\])*+(?::\d[\d–,]*+)?\s++"""
    r"""|[。！？]++[”’」』]*+\s*+|\n[ \t\r]*+\n\s*+"""
)
_ABBREVIATION = re.compile(
    r"(?:^|[\s(\[.\"“-])(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|St|Mt|Ft|Gen|Col|Lt|Maj|Capt|Sgt|Gov|Sen|Rep"
    r"|Rev|Fr|Hon|Pres|Brig|Adm|v|vs|cf|ca|c|e\.g|i\.e|approx)$"
)
_ABBREVIATION_BEFORE_NUMBER = re.compile(
    r"\b(?:Nos?|no|Vol|vol|Fig|fig|Art|art|Op|pp?|al|[rbd]|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)$"
)
_DOTTED_NAME = re.compile(r"(?:\b(?:[A-Z]\.)+[A-Z]|[a-z] [IVXBCD])$")
_OPENER = re.compile(r"(?:The|This|These|In|It|He|She|They|There|However|After|When|As)\b")


@lru_cache(maxsize=256)
def sentence_spans(text: str) -> tuple[Span, ...]:
    """Return each sentence's (start, end), in order, with no outer whitespace."""
    cuts = [0, *(m.end() for m in _BOUNDARY.finditer(text) if _ends_sentence(text, m)), len(text)]
    spans = (strip_span(text, start, end) for start, end in pairwise(cuts))
    return tuple((start, end) for start, end in spans if start < end)


def sentence_index(spans: Sequence[Span], offset: int) -> int:
    """Return the sentence that holds `offset`, or the last one that starts before it."""
    return max(bisect_right(spans, offset, key=lambda span: span[0]) - 1, 0)


def strip_span(text: str, start: int, end: int) -> Span:
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    return start, end


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if stop[0][0] not in ".!?":
        return True
    following = text[stop.end() : stop.end() + 10]
    if following[:1].islower():
        return False
    if stop[0].rstrip() != ".":
        return True
    before = text[max(stop.start() - 10, 0) : stop.start()]
    if following[:1].isdigit() and _ABBREVIATION_BEFORE_NUMBER.search(before):
        return False
    if _DOTTED_NAME.search(before) and _OPENER.match(following):
        return True  # "…in the U.S. The war…", "…World War I. After…"
    return not _ABBREVIATION.search(before)
