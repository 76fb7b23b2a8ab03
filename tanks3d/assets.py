"""The one way to a model, texture, sound, preset or shipped level."""

from pathlib import Path
from typing import Final

_PACKAGE: Final = Path(__file__).resolve().parent
SHIPPED: Final = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
"""Inside the package in a wheel, and beside it in a checkout."""


def asset(name: str) -> Path:
    """By a name such as `models/base.glb`."""
    return SHIPPED / name
