"""Standard output and error, which may be full, closed, or missing as in a windowed program."""

import errno
import io
import os
import sys
import time
from contextlib import suppress

from tanks3d.errors import UserError, cause_of
from tanks3d.progress import Progress
from tanks3d.text import tr

_QUIET_SECONDS = 2
_LAST_STANDARD_STREAM = 2


def prepare() -> None:
    """Makes the standard streams safe to write anything to."""
    # A closed stream's number would go to the next file opened, which would then get our output.
    # So each such number is taken up by the null device.
    number = os.open(os.devnull, os.O_RDWR)
    while number <= _LAST_STANDARD_STREAM:
        number = os.open(os.devnull, os.O_RDWR)
    os.close(number)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a level's name may be in any script


def output(*lines: object, flush: bool = True) -> None:
    """Prints a command's result."""
    if sys.stdout is None:
        raise UserError(tr("Could not write the output: it is closed"))
    try:
        print(*lines, sep="\n", flush=flush)
    except OSError as error:
        # Drop what is unwritten, or Python would try again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            raise BrokenPipeError from error
        raise UserError(tr("Could not write the output: {cause}", cause=cause_of(error))) from error


def warn(message: object) -> None:
    """Prints a message for the player, if there is anywhere to print it."""
    if sys.stderr:
        with suppress(OSError):
            print(f"tanks3d: {message}", file=sys.stderr, flush=True)


def progress_lines() -> Progress:
    """Reports progress as a line every few seconds, and so says nothing of quick work."""
    due = time.monotonic() + _QUIET_SECONDS

    def progress(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _QUIET_SECONDS
            warn(f"{done / total:.0%}")

    return progress
