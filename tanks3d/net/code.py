"""The short code of a game. The key at which its host answers comes from it, so needs no server."""

import hashlib
import hmac
import re
import unicodedata
from functools import cached_property
from typing import Final

from tanks3d.errors import UserError, excerpt
from tanks3d.text import tr

SYMBOLS: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out the letters that look like digits."""
_LOOK_ALIKES: Final = str.maketrans("OIL", "011")
LENGTH: Final = 12
"""Of the 60 bits in a code, nearly 55 are random. The rest catch slips in typing."""
_GROUP: Final = 4
"""A code is shown in groups of this many symbols."""
_PRIME: Final = 37
"""It is larger than the number of symbols and than the length, so no slip cancels out."""
_AS_SHOWN: Final = re.compile(r"\b\w{4}-\w{4}-\w{4}\b", re.ASCII)
_LONGEST_MESSAGE: Final = 10_000
_LONGEST_BARE_CODE: Final = 100
_SCRYPT_COST: Final = 1 << 14
_KEY_BYTES: Final = 32
_PASSWORD_BYTES: Final = 8


def is_sound(symbols: str) -> bool:
    """Whether a code's checksum holds. One wrong symbol, or two swapped, always break it."""
    checksum = sum(place * SYMBOLS.index(symbol) for place, symbol in enumerate(symbols, 1))
    return checksum % _PRIME == 0


def symbols_in(text: str) -> str:
    """The symbols of a typed or pasted code, whatever its case, dashes, blanks and quotes."""
    upper = unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
    return "".join(filter(str.isalnum, upper))


class Code:
    def __init__(self, text: str) -> None:
        symbols = symbols_in(text)
        self._symbols = symbols
        if len(symbols) != LENGTH or any(symbol not in SYMBOLS for symbol in symbols):
            cause = tr(
                "{text} is no game code. A code has 12 letters and digits; ask the host for it.",
                text=excerpt(text),
            )
            raise UserError(cause)
        if not is_sound(symbols):
            raise UserError(tr("The code {code} is wrong. Compare it with the host's.", code=self))

    @classmethod
    def within(cls, message: str) -> "Code":
        """The code in pasted text, which may be a friend's whole message."""
        found = _AS_SHOWN.search(message[:_LONGEST_MESSAGE])
        return cls(found[0] if found else message[:_LONGEST_BARE_CODE])

    def __str__(self) -> str:
        starts = range(0, LENGTH, _GROUP)
        return "-".join(self._symbols[start : start + _GROUP] for start in starts)

    @cached_property
    def _stretched(self) -> bytes:
        """Two keys made from the code: the host's secret key, and the one that guests prove with.

        This is slow on purpose, since anyone who sees the host's public key can try codes on it.
        """
        return hashlib.scrypt(self._symbols.encode(), salt=b"tanks3d", n=_SCRYPT_COST, r=8, p=1)

    @property
    def host_secret(self) -> bytes:
        return self._stretched[:_KEY_BYTES]

    @property
    def password(self) -> bytes:
        """What a guest opens its handshake with, so that the host can put friends first."""
        return self.proof_for(b"password")[:_PASSWORD_BYTES].hex().encode()

    def proof_for(self, guest_key: bytes) -> bytes:
        """Proof that a guest knows the code. It is of no use to anyone with another key."""
        return hmac.digest(self._stretched[_KEY_BYTES:], guest_key, "sha256")

    def is_proved(self, guest_key: bytes, proof: bytes) -> bool:
        return hmac.compare_digest(self.proof_for(guest_key), proof)
