"""Standard output and error, which may be full, closed, or missing as in a windowed program."""

import io
import os
import sys
import time
from contextlib import suppress

from tanks3d.errors import UserError, cause_of
from tanks3d.progress import Progress
from tanks3d.text import tr

_QUIET_SECONDS = 2


def prepare() -> None:
    # A closed stream's number would go to the next file opened, which would then get our output.
    while (number := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(number)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a level's name may be in any script


def output(*lines: object, flush: bool = True) -> None:
    if sys.stdout is None:
        raise UserError(tr("Could not write the output: it is closed"))
    try:
        print(*lines, sep="\n", flush=flush)
    except OSError as error:
        # Or Python would try again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise UserError(tr("Could not write the output: {cause}", cause=cause_of(error))) from error


def warn(message: object) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(f"tanks3d: {message}", file=sys.stderr, flush=True)


def progress_lines() -> Progress:
    """Silent about quick work, and then a line every few seconds."""
    due = time.monotonic() + _QUIET_SECONDS

    def progress(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _QUIET_SECONDS
            warn(f"{done / total:.0%}")

    return progress
