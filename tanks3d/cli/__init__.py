"""The command line. Wiring only; the engine is imported by the commands that draw."""

import os
import sys
import time

STARTED = time.perf_counter()
"""Taken before the slow imports, so that `bench` counts them."""

_REPLAY_DIVERGED = 1
_REFUSED = 2
_INTERRUPTED = 130
"""Exit statuses."""


def main() -> None:
    """Runs the command that the program was started with."""
    from tanks3d.cli import streams
    from tanks3d.cli.commands import COMMANDS, switch_on_mods
    from tanks3d.cli.language import choose_language
    from tanks3d.cli.parser import make_parser
    from tanks3d.errors import UserError
    from tanks3d.match.playback import Diverged

    streams.prepare()
    # Our arrays are small, and numpy's idle worker threads would only compete with the renderer.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        choose_language(sys.argv[1:])
        options = make_parser().parse_args()
        switch_on_mods(options)
        COMMANDS[options.command](options)
    except UserError as error:
        streams.warn(error)
        sys.exit(_REPLAY_DIVERGED if isinstance(error, Diverged) else _REFUSED)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        pass
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
