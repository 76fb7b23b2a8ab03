"""Logging out, closing the terminal or Ctrl+C ends the game between ticks, so that it is saved.

A handler that raised would land anywhere: in a half-played tick, or inside one of Panda's locks.
"""

import signal
from typing import Final

_EXIT_STATUS: Final = {"SIGTERM": 1, "SIGHUP": 1, "SIGBREAK": 1, "SIGINT": 130}


class Shutdown:
    """Catches the signals that end a program. Whoever runs the game watches `status`."""

    def __init__(self) -> None:
        self.status = 0
        """The status to exit with. It is 0 until a signal has come."""
        for name in _EXIT_STATUS:
            if hasattr(signal, name):  # no system has them all
                signal.signal(signal.Signals[name], self._note)

    def _note(self, number: int, _frame: object) -> None:
        self.status = _EXIT_STATUS[signal.Signals(number).name]
        signal.signal(signal.SIGINT, signal.default_int_handler)  # another Ctrl+C does not wait
