"""The short code of a game. The host's key comes from it, so no server has to hand it out."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from functools import cached_property
from typing import Final

from tanks3d.errors import UserError, excerpt
from tanks3d.text import tr

SYMBOLS: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's, which leave out the letters that look like digits."""
_LOOK_ALIKES: Final = str.maketrans("OIL", "011")
LENGTH: Final = 12
"""Nearly 55 bits, and the rest catches slips."""
_PRIME: Final = 37


def _is_sound(symbols: str) -> bool:
    """Any one wrong symbol, or any two swapped, makes it false."""
    return not sum(place * SYMBOLS.index(s) for place, s in enumerate(symbols, 1)) % _PRIME


def symbols_in(text: str) -> str:
    """As it was typed or pasted: in either case, with any dashes, blanks and quotes."""
    upper = unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
    return "".join(filter(str.isalnum, upper))


class Code:
    def __init__(self, text: str) -> None:
        self._symbols = symbols = symbols_in(text)
        if len(symbols) != LENGTH or set(symbols) - set(SYMBOLS):
            cause = tr(
                "{text} is no game code. A code has 12 letters and digits; ask the host for it.",
                text=excerpt(text),
            )
            raise UserError(cause)
        if not _is_sound(symbols):
            raise UserError(tr("The code {code} is wrong. Compare it with the host's.", code=self))

    @classmethod
    def within(cls, message: str) -> "Code":
        """A friend's whole message may have been copied."""
        found = re.search(r"(?a)\b\w{4}-\w{4}-\w{4}\b", message[:10_000])
        return cls(found[0] if found else message[:100])

    @classmethod
    def fresh(cls) -> "Code":
        while True:
            symbols = "".join(secrets.choice(SYMBOLS) for _ in range(LENGTH))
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
