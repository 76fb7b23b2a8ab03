"""Rebuild models/ and textures/:  python -m tools.build_assets [FOLDER]"""

import sys
from pathlib import Path

from tanks3d.assets import SHIPPED
from tools.assets.effect_sheet import effect_sheet
from tools.assets.glb import write_glb
from tools.assets.icons import logo, render
from tools.assets.item_models import fittings, items
from tools.assets.prop_models import props
from tools.assets.shapes import Finish, plate, star
from tools.assets.surfaces import surfaces
from tools.assets.tank_models import tanks
from tools.assets.typeface import write_typeface

ICON_SIZE = 96


def main(root: Path) -> None:
    for folder in ("models", "textures/icons"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    vehicles, things = tanks(), items()
    for name, shape in (vehicles | things | fittings() | props()).items():
        write_glb(shape, root / f"models/{name}.glb")

    write_typeface(root / "textures/typeface.ttf")
    pictures = surfaces() | {
        "effects": effect_sheet(root / "textures/typeface.ttf"),
        "logo": logo(),
    }
    for name, shape in vehicles.items():
        from_above = shape.turned("y", 180).turned("x", 72)
        pictures[f"icons/{name}"] = render(from_above, ICON_SIZE, ICON_SIZE)
    for name, shape in things.items():
        tilt = 55 if name in ("base", "wreck") else 0
        pictures[f"icons/{name}"] = render(shape.turned("x", tilt), ICON_SIZE, ICON_SIZE)
    hollow = plate(star(5, 7, 3.2), 1, Finish("#4a5478", "glow"))
    pictures["icons/no_star"] = render(hollow, ICON_SIZE, ICON_SIZE)
    for name, picture in pictures.items():
        picture.save(root / f"textures/{name}.png", optimize=True)

    window_icon = render(things["base"].turned("x", 55), 64, 64)
    window_icon.save(root / "textures/window.ico", bitmap_format="bmp")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SHIPPED)
