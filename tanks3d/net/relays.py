"""Reading the address of a group's own relay, as a player types it."""

from typing import Final

from tanks3d.errors import UserError, excerpt
from tanks3d.text import tr

_EXAMPLE: Final = "https://relay.example.org"


def relay_url(text: str) -> str:
    """The URL of a relay, or nothing for the public ones. Raises UserError if it is no URL."""
    if not text.strip():
        return ""
    from iroh import IrohError, RelayMap  # it is slow to import, and only parses here

    cause = tr("The relay {text} is not like {example}", text=excerpt(text), example=_EXAMPLE)
    try:
        [url] = RelayMap.from_urls([text.strip()]).urls()
    except IrohError as error:
        raise UserError(cause) from error
    if not url.startswith(("http://", "https://")):
        raise UserError(cause)
    return url
