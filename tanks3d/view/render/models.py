"""Finding a model by its name, among the mods' files and our own."""

from functools import partial

from tanks3d.assets import from_assets, in_mods, load, report
from tanks3d.errors import UserError, excerpt
from tanks3d.text import tr
from tanks3d.view.render.fitting import AS_IT_IS, Fit, Placement, placement_for
from tanks3d.view.render.mesh import POSITION, Mesh
from tanks3d.view.render.model_files import read_model
from tanks3d.view.render.quality import CLOSE, NEAR, USUAL, Detail, model_file


@from_assets
def model_or(name: str, stand_in: str) -> str:
    """The name if there is such a model. A preset or a friend's replay can name a missing one."""
    try:
        model(name)
    except UserError:
        if stand_in:
            report(tr("The model {name} is missing, so another stands in.", name=excerpt(name)))
        return stand_in
    return name


@from_assets
def model(
    name: str, detail: Detail = USUAL, theme: str = "", placement: Placement = AS_IT_IS
) -> Mesh:
    """The model in game pixels, with its front towards +z, in the nearest detail that it has.

    A theme's own version comes before the general one, and any file of a mod before all of ours.
    """
    details = (CLOSE, NEAR, USUAL) if detail == CLOSE else (detail, USUAL)
    names = (f"{name}.{theme}", name) if theme else (name,)
    files = [model_file(each_name, each_detail) for each_name in names for each_detail in details]
    return load(partial(read_model, placement=placement), *files)


@from_assets
def fitted_model(name: str, detail: Detail, fit: Fit | None) -> Mesh:
    """A model as a tank wears it, or with no `fit`, as it is. All its details get one placement."""
    if fit is None or (fit == Fit() and not is_modded(name)):
        return model(name, detail)
    placement = placement_for(model(name).vertices[:, POSITION], fit)
    return model(name, detail, placement=placement)


@from_assets
def is_modded(name: str) -> bool:
    return bool(in_mods(model_file(name, USUAL)))
