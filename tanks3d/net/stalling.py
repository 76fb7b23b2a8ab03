"""Noticing a guest who stays connected, but keeps the game waiting and does not say why."""


class Stalling:
    """Times how long a guest has kept the game waiting at one tick."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._tick: int | None = None
        self._since = 0.0

    def note(self, tick: int | None, now: float) -> None:
        """Call it on every frame, with the tick that is waited for, or None if there is none."""
        if tick is None or tick != self._tick:
            self._since = now
        self._tick = tick
        self.seconds = now - self._since
