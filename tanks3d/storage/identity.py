"""The ids of the people who play at this computer, and the secret that proves them.

The secret makes an Ed25519 key pair, and an id is a hash of the public key. Ids are shown to the
other players and kept in saves, but a host gives a seat back only to a guest who can sign with that
key. The secret never leaves this computer.

The signatures are iroh's, which is imported late because that is slow.
"""

import re
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from secrets import token_bytes
from typing import Final

from tanks3d.errors import UserError
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.files import data_folder, write_atomically

SECRET_BYTES: Final = 16
KEY_BYTES: Final = 32
SIGNATURE_BYTES: Final = 64
ID_LENGTH: Final = 16
_FIRST_LINE: Final = b"tanks3d identity 1\n"
_FILE: Final = re.compile(rb"tanks3d identity 1\s+([0-9a-f]{32})\s*")


def new_secret() -> bytes:
    return token_bytes(SECRET_BYTES)


def public_key_of(secret: bytes) -> bytes:
    seed = sha256(secret).digest()
    try:
        from iroh import SecretKey
    except (ImportError, OSError):  # then there is no network play, and nothing to prove
        return sha256(seed).digest()
    return SecretKey.from_bytes(seed).public().to_bytes()


def sign(secret: bytes, claim: bytes) -> bytes:
    from iroh import SecretKey

    return SecretKey.from_bytes(sha256(secret).digest()).sign(claim).to_bytes()


def is_signed(public_key: bytes, claim: bytes, signature: bytes) -> bool:
    from iroh import EndpointId, IrohError, Signature

    try:
        EndpointId.from_bytes(public_key).verify(claim, Signature.from_bytes(signature))
    except IrohError:
        return False
    return True


def ids_of(public_key: bytes) -> list[str]:
    """An id for each of the people who can play at one computer."""
    hashes = [sha256(public_key + bytes([number])) for number in range(MOST_SEATS)]
    return [each.hexdigest()[:ID_LENGTH] for each in hashes]


def ids_from(secret: bytes) -> list[str]:
    return ids_of(public_key_of(secret))


def own_secret() -> bytes:
    """This computer's secret, which is made on first use."""
    return _secret_in(data_folder() / "identity")


@cache
def _secret_in(path: Path) -> bytes:
    """Where the file can be neither read nor made, a new secret serves until the program ends."""
    secret = new_secret()
    try:
        stored = _FILE.fullmatch(path.read_bytes())
        if stored:
            return bytes.fromhex(stored[1].decode())
    except FileNotFoundError:
        with suppress(UserError):
            write_atomically(path, _FIRST_LINE + secret.hex().encode() + b"\n")
    except OSError:
        pass
    return secret
