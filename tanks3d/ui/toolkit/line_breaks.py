"""Where a line of text may end."""

import re
from typing import Final

_WIDE: Final = r"\u2e80-\u9fff\uff00-\uffef"
_OPENING: Final = "（《“「"
_CLOSING: Final = "，。、：；！？）》”」…—,.:;!?)%"
_PIECE: Final = re.compile(
    rf" ?[{_OPENING}]*(?:[{_WIDE}]|[^ {_WIDE}{_OPENING}]+|)(?: —|[{_CLOSING}])*"
)


def unbreakable_pieces(text: str) -> list[str]:
    """Words, each with the space before it, or Chinese letters, each with its punctuation.

    A dash never starts a line, and a no-break space joins two words.
    """
    return [piece for piece in _PIECE.findall(re.sub(r"[^\S\xa0]+", " ", text).strip()) if piece]
