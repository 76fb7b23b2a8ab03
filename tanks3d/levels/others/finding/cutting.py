"""Three ways to cut a strip of text into symbols. Which is right shows only beside other rows."""

import re
from collections.abc import Sequence
from typing import Final

from tanks3d.levels.others.finding.measures import MIN_ROW

SEPARATORS: Final = ' \t\n,;"'
_TO_SPACES: Final = str.maketrans(",;", "  ")
_WORD: Final = re.compile(r"""'([^'\n]++)'|"([^"\n]*+)"|([^\s,;"]+)""")
_EMPTY_FIELD: Final = re.compile(r"""[,;\t][^\S\t]*+["']*+[^\S\t]*+[,;\t]""")
_DIGITS_IN_ROW_NUMBER: Final = 3
_LABEL: Final = re.compile(
    rf"""
    \s*+ (?:
      [\w.]++ \ ? (?:\d++|\w)? \ ? [:=] (?=[^:=]*+$)           # row 1: ...   or   row1=...
      | (?: - | \d{{1,{_DIGITS_IN_ROW_NUMBER}}} ) \ +          # a dash or a row's number,
        (?= \S{{{MIN_ROW},}}+ \s*+ $ )                         # before a row of characters
    )
    """,
    re.VERBOSE,
)


def apart(text: str) -> Sequence[str]:
    """A list of its words, where anything separates them; otherwise a string of its characters."""
    label = _LABEL.match(text)
    if label:
        text = text[label.end() :]
    if text.endswith("|") and text.count("|") == 1 and "," in text:
        # Some games join their rows into one string, with a bar after each.
        text = text[:-1]
    words = _words_in(text)
    if len(words) > 1 and "|" not in text:
        return words
    for mark in "|:":
        if text.count(mark) >= MIN_ROW - 1:
            fields = [field.strip() for field in " ".join(words).strip(mark).split(mark)]
            if len(fields) >= MIN_ROW and all(fields):
                return fields
    return words[0] if len(words) == 1 else words


def with_holes(text: str) -> Sequence[str]:
    """Its fields, as a spreadsheet or a sparse array has them: an empty one is a symbol too."""
    mark = max(",;\t", key=text.count)
    if text.count(mark) < MIN_ROW - 1:
        return ()
    return [field.strip().strip("\"'") for field in text.split(mark)]


def could_have_hole(text: str) -> bool:
    """A quick test, which is true of any text with an empty field between two others."""
    return bool(_EMPTY_FIELD.search(text))


def as_drawn(text: str) -> Sequence[str]:
    """Every character, spaces too."""
    if '"' in text or "\t" in text:
        return ()
    return text


def _words_in(text: str) -> list[str]:
    """Its words, without their quotes. If it is all one quotation, the words inside that."""
    if '"' in text or "'" in text:
        words = ["".join(groups) for groups in _WORD.findall(text)]
        if len(words) > 1 and any(words):
            return words
        text = "".join(words)
    return text.translate(_TO_SPACES).split()
