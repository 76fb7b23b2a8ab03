"""Saying how a session stands: who is being waited for, and how good the link is."""

from typing import Final

from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.net.protocol import Doing
from tanks3d.net.session import Session
from tanks3d.text import phrase, tr
from tanks3d.ui.toolkit import palette

_HOLD_UPS: Final[dict[Doing, str]] = {
    "silent": phrase("No word from {names}. Waiting…"),
    "paused": phrase("Paused by {names}"),
}
_GOOD_PING, _FAIR_PING = 120, 250


def _others(session: Session, *doing: Doing) -> str:
    table = session.table
    return ", ".join(
        session.name_of(seat)
        for seat, place in enumerate(table.places)
        if place.holder in ("host", "guest") and place.doing in doing and seat not in table.yours
    )


def hold_up(session: Session) -> str:
    """Why the game stands still, or what else needs the player."""
    if isinstance(session, Guest) and session.cut_off:
        return tr("The connection is lost. Trying again…")
    for doing, sentence in _HOLD_UPS.items():
        if names := _others(session, doing):
            return tr(sentence, names=names)
    if isinstance(session, Host) and session.door.knocks:
        return tr("Someone asks to join. Pause to answer.")
    return ""


def awaited(session: Session) -> str:
    """Between stages."""
    names = _others(session, "")
    return hold_up(session) or tr("Waiting for {names}…", names=names) * bool(names)


def ping_of(session: Session) -> int:
    """A guest's own, and for the host that of the furthest guest."""
    table = session.table
    own = [place.ping for seat, place in enumerate(table.places) if seat in table.yours]
    return max(own, default=0) or max((place.ping for place in table.places), default=0)


def ping_text(ping: int) -> str:
    return tr("{number} ms", number=ping) * bool(ping)


def ping_tint(ping: int) -> palette.Tint:
    return (
        palette.GOOD if ping < _GOOD_PING else palette.GOLD if ping < _FAIR_PING else palette.DANGER
    )
