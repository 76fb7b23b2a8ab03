"""Keeping a guest's clock in step with the host's, which is never asked to give way."""

from typing import Final

from tanks3d.match.runner import Runner
from tanks3d.net.peer import Peer
from tanks3d.rules.buttons import TICKS_PER_SECOND

_SMOOTHING_SECONDS: Final = 0.25
_PER_TICK_OF_LEAD: Final = 0.015
_SLOWEST, _FASTEST = 0.5, 1.5
_FAR_BEHIND: Final = 30
_RACING: Final = 3.0
_STALE_SECONDS: Final = 0.5


class Pacer:
    def __init__(self) -> None:
        self._lead, self._asked_at = 0.0, 0.0

    def pace(self, runner: Runner, host: Peer, now: float) -> float:
        passed, self._asked_at = now - self._asked_at, now
        tick, latest = runner.game.shown.tick, host.latest
        if latest.held:
            self._lead = 0.0
            return float(tick < latest.tick)
        if now - host.latest_at < _STALE_SECONDS:
            age = host.round_trip / 2 + now - host.latest_at
            lead = tick + passed * TICKS_PER_SECOND - latest.tick - age * TICKS_PER_SECOND
            if lead < -_FAR_BEHIND:
                return _RACING
            self._lead += (lead - self._lead) * min(passed / _SMOOTHING_SECONDS, 1)
        return min(max(1 - self._lead * _PER_TICK_OF_LEAD, _SLOWEST), _FASTEST)
