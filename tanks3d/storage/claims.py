"""Locks that give a file one writer at a time, among all running copies of the game.

The system lets go of a lock when its process ends, so a kill leaves nothing stuck.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.text import tr

_TURN_SECONDS: Final = 3
_POLL_SECONDS: Final = 0.005


class InUse(UserError):
    """Another copy of the game has the file."""


class Claim:
    """The right to change or remove a file, held until `release`."""

    def __init__(self, path: Path, patience: float = 0) -> None:
        """Raises InUse if another copy still has the file after `patience` seconds."""
        from filelock import FileLock, Timeout  # slow to import, and many commands never write

        self._lock = FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
        self._path = path
        try:
            self._lock.acquire(timeout=patience, poll_interval=_POLL_SECONDS)
        except Timeout as error:
            message = tr("{path} is in use in another window of Tanks 3D", path=path)
            raise InUse(message) from error
        except OSError:
            pass  # where no lock can be made nothing can be written, and the writer will say so

    def __bool__(self) -> bool:
        """False where no lock could be made, such as on a full disk: it is worth another try."""
        return self._lock.is_locked

    def release(self) -> None:
        """Let go of the file. If that is gone, its lock file is removed too."""
        if self._lock.is_locked and not self._path.exists():
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
        self._lock.release()


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """Claim a file for a short change, waiting a few seconds for any other copy to finish."""
    claim = Claim(path, _TURN_SECONDS)
    try:
        yield
    finally:
        claim.release()
