"""Where a line of text may end."""

import re
from typing import Final

_CHINESE: Final = r"\u2e80-\u9fff\uff00-\uffef"
_OPENING_MARKS: Final = "（《“「"
_CLOSING_MARKS: Final = "，。、：；！？）》”」…—,.:;!?)%"
_SECONDS: Final = "s\N{CYRILLIC SMALL LETTER ES}"
_PIECE: Final = re.compile(
    rf"""
    [ ]? [{_OPENING_MARKS}]*
    (?: [{_CHINESE}] | [^ {_CHINESE}{_OPENING_MARKS}]+ )?  # one Chinese character, or a word
    (?: (?<=\d) [ ] [{_SECONDS}] \b )?
    (?: [ ]— | [{_CLOSING_MARKS}] )*
    """,
    re.VERBOSE,
)
_BREAKING_BLANKS: Final = re.compile(r"[^\S\xa0]+")
"""Any white space but the no-break space."""


def unbreakable_pieces(text: str) -> list[str]:
    """Cut a text into words, each with the space before it, and single Chinese characters.

    Punctuation stays with its word, and seconds with their number. A dash never starts a line,
    and a no-break space joins words.
    """
    text = _BREAKING_BLANKS.sub(" ", text).strip()
    return [piece for piece in _PIECE.findall(text) if piece]
