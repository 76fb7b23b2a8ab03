"""Where the shipped files are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path
from typing import Final

_PACKAGE: Final = Path(__file__).resolve().parent
_ROOT: Final = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

LEVELS: Final = _ROOT / "levels"
MODELS: Final = _ROOT / "models"
PRESETS: Final = _ROOT / "presets"
SOUNDS: Final = _ROOT / "sounds"
TEXTURES: Final = _ROOT / "textures"
