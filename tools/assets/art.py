"""Every model and picture that the game ships."""

from pathlib import Path

from tanks3d.view.render.quality import NEAR
from tools.assets.effect_sheet import effect_sheet
from tools.assets.icons import logo, render
from tools.assets.modelling.glb import write_model
from tools.assets.modelling.kit import Kit
from tools.assets.modelling.outlines import star
from tools.assets.modelling.shapes import Finish
from tools.assets.models.board_models import BOARD
from tools.assets.models.boss_models import BOSSES
from tools.assets.models.build_models import BUILD_PARTS, build_icons
from tools.assets.models.eagle import BASES
from tools.assets.models.item_models import FITTINGS, PICK_UPS
from tools.assets.models.machinery_models import MACHINERY
from tools.assets.models.mission_models import CONVOY, ORDNANCE, PLACES
from tools.assets.models.plant_models import PLANTS
from tools.assets.models.prop_models import PROPS
from tools.assets.models.specialist_models import SPECIALISTS
from tools.assets.models.tank_models import TANKS
from tools.assets.models.twist_icons import twist_icons
from tools.assets.models.upgrade_models import BOLT_ONS, award_icons
from tools.assets.surfaces import SURFACES
from tools.assets.typeface import write_typeface

_VEHICLES = TANKS | SPECIALISTS | BOSSES | CONVOY
_GROUND = BOARD | MACHINERY | PLANTS | PROPS
MODELS = (
    _VEHICLES | BASES | PLACES | PICK_UPS | FITTINGS | BOLT_ONS | BUILD_PARTS | ORDNANCE | _GROUND
)
_ICON_SIZE = 96
_AWARD_SIZE = 160


def write_models(root: Path) -> None:
    for name, model in MODELS.items():
        write_model(name, model, root)


def write_pictures(root: Path) -> None:
    write_typeface(root / "textures/typeface.ttf")
    pictures = {name: make() for name, make in SURFACES.items()}
    pictures |= {"effects": effect_sheet(root / "textures/typeface.ttf"), "logo": logo()}
    icons = {
        name: tank.at(NEAR).turned("y", 180).turned("x", 68) for name, tank in _VEHICLES.items()
    }
    icons |= {name: base.at(NEAR).turned("x", 30) for name, base in (BASES | PLACES).items()}
    icons |= {name: thing.at(NEAR) for name, thing in PICK_UPS.items()}
    icons |= twist_icons()
    icons["no_star"] = Kit(NEAR).plate(star(5, 7, 3.4), 1, Finish("#4a5478", "glow"), 0, 0.9)
    for name, shape in icons.items():
        pictures[f"icons/{name}"] = render(shape, _ICON_SIZE, _ICON_SIZE)
    for name, shape in (award_icons() | build_icons()).items():
        pictures[f"icons/{name}"] = render(shape, _AWARD_SIZE, _AWARD_SIZE, 4)
    pictures["program"] = render(icons["base"], 256, 256, outline=6)
    for name, picture in pictures.items():
        picture.save(root / f"textures/{name}.png", optimize=True)
    render(icons["base"], 64, 64).save(root / "textures/window.ico", bitmap_format="bmp")
