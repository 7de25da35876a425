"""A Natural Questions page, whose spans count either bytes of HTML or tokens."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

_TAG = re.compile(r"<(?:/?[A-Za-z]|!--)[^<>]*+>")
_PARAGRAPH = re.compile(r"\s*<p[\s>_]", re.IGNORECASE)
_HTML_SPACE = re.compile(r"[ \t\r\n]+")


@dataclass(frozen=True)
class HtmlPage:
    """The original form. Its text keeps the page's own spacing and punctuation."""

    content: bytes
    unit: ClassVar[str] = "byte"
    comma: ClassVar[str] = ", "

    def is_paragraph(self, start: int) -> bool:
        return bool(_PARAGRAPH.match(self.content[start : start + 16].decode(errors="ignore")))

    def text(self, start: int, end: int) -> str:
        markup = re.sub(r"(?i)<br\s*+/?>", " ", self.content[start:end].decode())
        return _HTML_SPACE.sub(" ", html.unescape(_TAG.sub("", markup))).strip()


@dataclass(frozen=True)
class TokenPage:
    """The simplified form. Its text has a space between tokens, and so before a comma."""

    content: Sequence[str]
    unit: ClassVar[str] = "token"
    comma: ClassVar[str] = " , "

    def is_paragraph(self, start: int) -> bool:
        return bool(_PARAGRAPH.match(self.content[start]))

    def text(self, start: int, end: int) -> str:
        return " ".join(token for token in self.content[start:end] if not _TAG.fullmatch(token))


Page = HtmlPage | TokenPage
