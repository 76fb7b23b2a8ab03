"""The command line. Wiring only; the engine is imported by the commands that draw."""

import io
import os
import sys
import time

STARTED = time.perf_counter()
"""Taken before the slow imports, so that `bench` counts them."""


def main() -> None:
    import typer

    from tanks3d.cli.commands import app
    from tanks3d.errors import UserError, printable

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a level's name may be in any script
    try:
        status = app(prog_name="tanks3d", standalone_mode=False)
        sys.stdout.flush()
    except (UserError, typer.TyperException) as error:
        message = error.format_message() if isinstance(error, typer.TyperException) else str(error)
        print(f"tanks3d: {printable(message)}", file=sys.stderr)
        status = 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    sys.exit(status)
