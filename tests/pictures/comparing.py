"""Comparing a picture with its reference, leniently enough for any graphics driver."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

REFERENCES = Path(__file__).parent / "references"
FAILURES = Path(__file__).parents[2] / "picture-failures"

_SHRINK = 2
"""Pictures are drawn this much larger than they are kept, which evens out jagged edges."""
_COLOUR_STEP = 4
"""Colours are kept as multiples of this, which makes the files smaller."""
_PATCH_SIDE = 3
# Both are in levels of 255. Mesa's softpipe and llvmpipe differ by up to 28 and 2.
_MOST_IN_A_PATCH = 36
_MOST_ON_AVERAGE = 2.6
_DIFFERENCE_GAIN = 4


def reference_path(name):
    return REFERENCES / f"{name}.webp"


def as_kept(picture):
    colours = np.asarray(picture.reduce(_SHRINK))
    return Image.fromarray(colours // _COLOUR_STEP * _COLOUR_STEP)


def keep(name, picture):
    picture.save(reference_path(name), lossless=True, quality=100)


def mismatch(expected, actual):
    """How two pictures differ, in words. Empty if they are alike."""
    if expected.size != actual.size:
        return f"its size is {actual.size}, not {expected.size}"
    difference = np.asarray(actual, float) - np.asarray(expected, float)
    patches = sliding_window_view(difference, (_PATCH_SIDE, _PATCH_SIDE), axis=(0, 1))
    in_worst_patch = np.abs(patches.mean(axis=(-2, -1))).max()
    on_average = np.abs(difference).mean()
    if in_worst_patch > _MOST_IN_A_PATCH or on_average > _MOST_ON_AVERAGE:
        return f"it is off by {in_worst_patch:.0f} in one patch, and {on_average:.1f} on average"
    return ""


def fault_of(name, actual):
    """Why the picture is not its reference, or nothing. A fault leaves pictures in `FAILURES`."""
    evidence = {"actual": actual}
    if reference_path(name).exists():
        with Image.open(reference_path(name)) as stored:
            expected = stored.convert("RGB")
        fault = mismatch(expected, actual)
        evidence["expected"] = expected
        evidence["difference"] = _difference(expected, actual)
    else:
        fault = "it has no reference yet"
    for old in FAILURES.glob(f"{name}.*.png"):
        old.unlink()
    if fault:
        FAILURES.mkdir(exist_ok=True)
        for role, picture in evidence.items():
            picture.save(FAILURES / f"{name}.{role}.png")
    return fault


def _difference(expected, actual):
    gap = np.asarray(actual.resize(expected.size), int) - np.asarray(expected, int)
    return Image.fromarray(np.minimum(np.abs(gap) * _DIFFERENCE_GAIN, 255).astype(np.uint8))
