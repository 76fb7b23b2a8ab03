"""A code that this computer has made, and so can prove to be its own.

A code is a hash of its maker's public key and a random *salt*. Anyone who has the code can answer
to it on the network, but only its maker can sign with the key that it was made from.
"""

from hashlib import sha256
from secrets import token_bytes

from tanks3d.net.code import LENGTH, SYMBOLS, Code, is_sound
from tanks3d.net.protocol import SALT_BYTES, Room
from tanks3d.storage.identity import is_signed, public_key_of, sign


def _symbols_from(public_key: bytes, salt: bytes) -> str:
    digest = sha256(public_key + salt).digest()
    return "".join(SYMBOLS[byte % len(SYMBOLS)] for byte in digest[:LENGTH])


def _host_claim(guests_link_key: bytes) -> bytes:
    """What a host signs. It names the guest's end of the link, so it is of no use on another."""
    return b"tanks3d host of " + guests_link_key


def guest_claim(own_link_key: bytes) -> bytes:
    """What a guest signs. It names the guest's end of the link, so a host cannot use it again."""
    return b"tanks3d guest at " + own_link_key


class OwnCode(Code):
    def __init__(self, secret: bytes, salt: bytes) -> None:
        """The `secret` is this computer's. Raises UserError if the salt was made for another."""
        self.public_key = public_key_of(secret)
        self.salt = salt
        self._secret = secret
        super().__init__(_symbols_from(self.public_key, salt))

    @classmethod
    def fresh(cls, secret: bytes) -> "OwnCode":
        public_key = public_key_of(secret)
        while True:
            salt = token_bytes(SALT_BYTES)
            if is_sound(_symbols_from(public_key, salt)):
                return cls(secret, salt)

    def another(self) -> "OwnCode":
        return self.fresh(self._secret)

    def signature_for(self, guests_link_key: bytes) -> bytes:
        return sign(self._secret, _host_claim(guests_link_key))


def proven_code(room: Room, own_link_key: bytes) -> Code | None:
    """The code of a room, if whoever sent it is that code's maker."""
    symbols = _symbols_from(room.host_key, room.salt)
    if is_sound(symbols) and is_signed(room.host_key, _host_claim(own_link_key), room.signature):
        return Code(symbols)
    return None
