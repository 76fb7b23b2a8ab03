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
    "loading": phrase("The game is being sent to {names}…"),
    "paused": phrase("Paused by {names}"),
}
_GOOD_PING: Final = 120
_FAIR_PING: Final = 250
"""Milliseconds."""


def _others(session: Session, doing: Doing) -> str:
    """The names of the people on other computers who are doing that, joined by commas."""
    table = session.table
    names = []
    for seat, place in enumerate(table.places):
        is_a_person = place.holder in ("host", "guest")
        if is_a_person and place.doing == doing and seat not in table.yours:
            names.append(session.name_of(seat))
    return ", ".join(names)


def is_paused_by_others(session: Session) -> bool:
    return bool(_others(session, "paused"))


def _is_doing(session: Session, doing: Doing) -> bool:
    table = session.table
    own = [place for seat, place in enumerate(table.places) if seat in table.yours]
    return any(place.doing == doing for place in own)


def is_ready(session: Session) -> bool:
    """Whether this side has made its choices for the next stage."""
    return _is_doing(session, "ready")


def is_away(session: Session) -> bool:
    """Whether the computer stands in for the people here."""
    return _is_doing(session, "away")


def hold_up(session: Session) -> str:
    """Why the game stands still, if it does."""
    if isinstance(session, Guest) and session.cut_off:
        return session.network_trouble or tr("The connection is lost. Trying again…")
    if session.network_trouble and _others(session, "silent"):  # the fault is on this side
        return session.network_trouble
    for doing, sentence in _HOLD_UPS.items():
        if names := _others(session, doing):
            return tr(sentence, names=names)
    return ""


def who_knocks(session: Session) -> str:
    """The name of whoever asks the host to be let in. Empty if nobody does."""
    if isinstance(session, Host) and session.door.knocks:
        return session.attendance.name_of(session.door.knocks[0])
    return ""


def awaited(session: Session) -> str:
    """What keeps the next stage from beginning."""
    if reason := hold_up(session):
        return reason
    not_ready = _others(session, doing="")
    return tr("Waiting for {names}…", names=not_ready) if not_ready else ""


def ping_of(session: Session) -> int:
    """A guest's own ping. The host has none, and gets that of the furthest guest."""
    table = session.table
    own = [place.ping for seat, place in enumerate(table.places) if seat in table.yours]
    if any(own):
        return max(own)
    return max((place.ping for place in table.places), default=0)


def ping_text(ping: int) -> str:
    return tr("{number} ms", number=ping) if ping else ""


def ping_tint(ping: int) -> palette.Tint:
    if ping < _GOOD_PING:
        return palette.GOOD
    if ping < _FAIR_PING:
        return palette.GOLD
    return palette.DANGER
