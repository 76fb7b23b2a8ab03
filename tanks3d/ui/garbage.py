"""Freeing memory between scenes, so that Python's garbage collector stops no frame in play."""

import ctypes
import gc
import sys
from functools import cache
from typing import Final

_SMALL_COLLECTIONS_TO_A_FULL_ONE: Final = 100
"""Python's own 10 brings a full one, of 15 ms, about every minute of play."""


@cache
def spare_what_is_loaded() -> None:
    """Hide all that exists so far from the collector. Only the first call does anything.

    That is mostly the libraries' own objects, which live for ever and take 50 ms to look through.
    """
    gc.freeze()
    young, older, _ = gc.get_threshold()
    gc.set_threshold(young, older, _SMALL_COLLECTIONS_TO_A_FULL_ONE)


def collect_between_scenes() -> None:
    """Free the last scene now, while nobody is steering. That also puts off the next full one."""
    gc.collect()
    if sys.platform == "linux":
        # The GNU C library keeps some 30 MB of what a scene has freed, until it is asked for it.
        c_library = ctypes.CDLL(None)
        if hasattr(c_library, "malloc_trim"):
            c_library.malloc_trim(0)
