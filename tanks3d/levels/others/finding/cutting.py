"""Three ways to cut a strip of text into symbols. Which is right shows only beside other rows."""

import re
from collections.abc import Sequence
from typing import Final

from tanks3d.rules.level import MIN_WIDTH

MIN_ROW: Final = MIN_WIDTH
SEPARATORS: Final = ' \t\n,;"'
_TO_SPACES: Final = str.maketrans(",;", "  ")
_WORD: Final = re.compile(r"""'([^'\n]{1,40})'|"([^"\n]{0,600})"|([^\s,;"]+)""")
_LABEL: Final = re.compile(
    r"\s*+(?:[\w.]{1,20}+ ?\w{0,3}+ ?[:=](?=[^:=]*+$)|(?:-|\d{1,3}) +(?=\S{8,}+\s*+$))"
)


def apart(text: str) -> Sequence[str]:
    """Its words, where anything separates them, and otherwise its characters."""
    if label := _LABEL.match(text):
        text = text[label.end() :]
    if text.endswith("|") and text.count("|") == 1 and "," in text:
        text = text[:-1]
    if '"' in text or "'" in text:
        words = ["".join(groups) for groups in _WORD.findall(text)]
        words = words if len(words) > 1 and any(words) else _split("".join(words))
    else:
        words = _split(text)
    if len(words) > 1 and "|" not in text:
        return words
    for mark in "|:":
        if text.count(mark) >= MIN_ROW - 1:
            fields = [field.strip() for field in " ".join(words).strip(mark).split(mark)]
            if len(fields) >= MIN_ROW and all(fields):
                return fields
    return words[0] if len(words) == 1 else words


def _split(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def with_holes(text: str) -> Sequence[str]:
    """Its fields, as a spreadsheet or a sparse array has them: an empty one is a symbol too."""
    mark = max(",;\t", key=text.count)
    if text.count(mark) < MIN_ROW - 1:
        return ()
    return [field.strip().strip("\"'") for field in text.split(mark)]


def as_drawn(text: str) -> Sequence[str]:
    """Every character, spaces too."""
    return () if '"' in text or "\t" in text else text
