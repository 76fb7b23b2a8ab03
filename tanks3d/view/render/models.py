"""Finding a model by its name, among the mods' files and our own."""

from contextlib import suppress

from tanks3d.assets import from_assets, in_mods, load
from tanks3d.errors import UserError
from tanks3d.view.render.mesh import Mesh
from tanks3d.view.render.model_files import read_model
from tanks3d.view.render.quality import CLOSE, NEAR, USUAL, Detail, model_file


@from_assets
def model_or(name: str, stand_in: str) -> str:
    """The name if there is such a model. A preset or a friend's replay can name a missing one."""
    with suppress(UserError):
        model(name)
        return name
    return stand_in


@from_assets
def model(name: str, detail: Detail = USUAL, theme: str = "") -> Mesh:
    """The model in game pixels, with its front towards +z, in the nearest detail that it has.

    A theme's own version comes before the general one, and any file of a mod before all of ours.
    """
    details = (CLOSE, NEAR, USUAL) if detail == CLOSE else (detail, USUAL)
    names = (f"{name}.{theme}", name) if theme else (name,)
    files = [model_file(each_name, each_detail) for each_name in names for each_detail in details]
    return load(read_model, *files)


@from_assets
def is_modded(name: str) -> bool:
    return bool(in_mods(model_file(name, USUAL)))
