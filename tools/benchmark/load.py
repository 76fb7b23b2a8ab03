"""What a frame asks of a graphics card, counted from the scene and so the same on any computer."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from panda3d.core import NodePath

    from tanks3d.ui.app import App


class Load(NamedTuple):
    draw_calls: int
    triangles: int


def drawn_by(camera: "NodePath[Any]") -> Iterator["NodePath[Any]"]:
    """The meshes that are neither hidden from this camera nor outside its picture."""
    lens, mask = camera.node().get_lens(), camera.node().get_camera_mask()
    for mesh in camera.get_top().find_all_matches("**/+GeomNode"):
        frustum = lens.make_bounds()
        frustum.xform(camera.get_mat(mesh))
        bounds = mesh.node().get_internal_bounds()
        if not mesh.is_hidden(mask) and (bounds.is_infinite() or frustum.contains(bounds)):
            yield mesh


def load_of(app: "App") -> Load:
    """Of every pass: the sun's, the lights', each player's, the filters and the HUD."""
    geoms = [
        geom
        for output in app.base.graphicsEngine.windows
        for region in output.active_display_regions
        if region.camera
        for mesh in drawn_by(region.camera)
        for geom in mesh.node().get_geoms()
    ]
    return Load(len(geoms), sum(geom.get_primitive(0).get_num_faces() for geom in geoms))
