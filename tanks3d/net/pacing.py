"""Keeping a guest's clock in step with the host's. The host's clock never gives way."""

from typing import Final

from tanks3d.match.runner import Runner
from tanks3d.net.peer import Peer
from tanks3d.rules.buttons import TICKS_PER_SECOND

_SMOOTHING_SECONDS: Final = 0.25
_SLOWER_PER_TICK_OF_LEAD: Final = 0.015
_SLOWEST: Final = 0.5
_FASTEST: Final = 1.5
_FAR_BEHIND_TICKS: Final = 30
_RACING: Final = 3.0
"""The pace of a guest that is far behind."""
_STALE_SECONDS: Final = 0.5
"""An older report says too little of where the host is now."""


class Pacer:
    def __init__(self) -> None:
        self._lead = 0.0
        """How many ticks this side is ahead of the host, smoothed."""
        self._asked_at = 0.0

    def pace(self, runner: Runner, host: Peer, now: float, delay: int) -> float:
        """How fast to play the coming frame, where 1 is the usual speed and 0 stands still.

        It aims to be `delay` ticks behind the host.
        """
        frame_seconds = now - self._asked_at
        self._asked_at = now
        tick = runner.game.shown.tick
        if host.latest.held:  # go as far as the host has gone, and wait there
            self._lead = 0.0
            return 1.0 if tick < host.latest.tick else 0.0
        since_report = now - host.latest_at
        if since_report < _STALE_SECONDS:
            report_age = host.round_trip / 2 + since_report
            hosts_tick = host.latest.tick + report_age * TICKS_PER_SECOND
            our_tick = tick + frame_seconds * TICKS_PER_SECOND
            lead = our_tick + delay - hosts_tick
            if lead < -_FAR_BEHIND_TICKS:
                return _RACING
            weight = min(frame_seconds / _SMOOTHING_SECONDS, 1)
            self._lead += (lead - self._lead) * weight
        pace = 1 - self._lead * _SLOWER_PER_TICK_OF_LEAD
        return min(max(pace, _SLOWEST), _FASTEST)
