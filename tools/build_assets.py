"""Rebuild models/ and textures/:  python -m tools.build_assets [FOLDER]"""

import sys
from pathlib import Path

from tanks3d.assets import SHIPPED
from tools.assets.art import write_models, write_pictures


def main(root: Path) -> None:
    for folder in ("models", "textures/icons"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    write_models(root)
    write_pictures(root)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SHIPPED)
