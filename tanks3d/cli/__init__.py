"""The command line. Wiring only; the engine is imported by the commands that draw."""

import io
import os
import sys
import time

STARTED = time.perf_counter()
"""Taken before the slow imports, so that `bench` counts them."""


def main() -> None:
    from tanks3d.cli.commands import COMMANDS
    from tanks3d.cli.parser import make_parser
    from tanks3d.errors import UserError
    from tanks3d.match.playback import Diverged

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a level's name may be in any script
    # Our arrays are small, and numpy's idle worker threads would only compete with the renderer.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        options = make_parser().parse_args()
        COMMANDS[options.command](options)
        sys.stdout.flush()
    except UserError as error:
        print(f"tanks3d: {error}", file=sys.stderr)
        sys.exit(1 if isinstance(error, Diverged) else 2)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)
