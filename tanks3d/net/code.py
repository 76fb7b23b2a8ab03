"""The short code of a game. The host's key comes from it, so no server has to hand it out."""

import hashlib
import hmac
import secrets
import unicodedata
from functools import cached_property
from typing import Final

from tanks3d.errors import UserError, excerpt
from tanks3d.text import tr

_SYMBOLS: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's, which leave out the letters that look like digits."""
_LOOK_ALIKES: Final = str.maketrans("OIL", "011")
_RANDOM_SYMBOLS: Final = 11
"""55 bits. One more symbol catches slips."""
_PRIME: Final = 37


def _is_sound(symbols: str) -> bool:
    """Any one wrong symbol, or any two swapped, makes it false."""
    return not sum(place * _SYMBOLS.index(s) for place, s in enumerate(symbols, 1)) % _PRIME


class Code:
    def __init__(self, text: str) -> None:
        """As it was typed or pasted: in either case, with any dashes, blanks and quotes."""
        upper = unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
        self._symbols = symbols = "".join(filter(str.isalnum, upper))
        if len(symbols) != _RANDOM_SYMBOLS + 1 or set(symbols) - set(_SYMBOLS):
            cause = tr(
                "{text} is no game code. A code has 12 letters and digits; ask the host for it.",
                text=excerpt(text),
            )
            raise UserError(cause)
        if not _is_sound(symbols):
            raise UserError(tr("The code {code} is wrong. Compare it with the host's.", code=self))

    @classmethod
    def fresh(cls) -> "Code":
        while True:
            symbols = "".join(secrets.choice(_SYMBOLS) for _ in range(_RANDOM_SYMBOLS + 1))
            if _is_sound(symbols):
                return cls(symbols)

    def __str__(self) -> str:
        return "-".join(self._symbols[start : start + 4] for start in (0, 4, 8))

    @cached_property
    def _stretched(self) -> bytes:
        """Slow on purpose, since the public key can be seen and codes tried against it."""
        return hashlib.scrypt(self._symbols.encode(), salt=b"tanks3d", n=1 << 14, r=8, p=1)

    @property
    def host_secret(self) -> bytes:
        return self._stretched[:32]

    def proof_for(self, guest_key: bytes) -> bytes:
        """It is of no use to anyone with another key."""
        return hmac.digest(self._stretched[32:], guest_key, "sha256")

    def is_proved(self, guest_key: bytes, proof: bytes) -> bool:
        return hmac.compare_digest(self.proof_for(guest_key), proof)
