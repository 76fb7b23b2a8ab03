"""Keeping Python's garbage collector from stopping a frame in play."""

import gc
from functools import cache


@cache
def spare_what_is_loaded() -> None:
    """Hide all that exists so far from the collector. Only the first call does anything.

    That is mostly the libraries' own objects, which live for ever and take 50 ms to look through.
    """
    gc.freeze()
