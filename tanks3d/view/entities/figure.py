"""An entity that shows a model, in paint, with fittings, and in the detail that it is worth."""

from typing import Final

from panda3d.core import (
    BitMask32,
    BoundingSphere,
    ColorWriteAttrib,
    DepthTestAttrib,
    NodePath,
    PTA_LVecBase4f,
)

from tanks3d.assets import from_assets
from tanks3d.view.diorama import EVERY_CAMERA, Diorama
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import WHITE, Colour
from tanks3d.view.render.detail import SEEN_BY_SUN, Detailed
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.models import model, model_or
from tanks3d.view.render.quality import Detail, Quality
from tanks3d.view.render.shading import SPRITE_ORDER, blend_premultiplied, shade

_ROOM_TO_MOVE: Final = 3


@from_assets
def _geometry(name: str, detail: Detail) -> NodePath:
    mesh = model(name, detail)
    box = mesh.bounds()
    reach = (box.get_max() - box.get_min()).length() / 2 + _ROOM_TO_MOVE
    return (
        Drawable(NodePath(name), bounds=BoundingSphere(box.get_approx_center(), reach))
        .show(mesh)
        .path
    )


class Figure(Mirror):
    stand_in = "basic"
    """For a model that is not here."""

    def __init__(self, parent: NodePath, name: str, quality: Quality) -> None:
        super().__init__(parent, name)
        shade(self, "figure", quality)
        self._quality, self._look = quality, PTA_LVecBase4f.empty_array(3)
        self.set_shader_input("look", self._look)
        self.detailed = Detailed(self, self._assemble)
        self.model_name, self.paint, self.enlarged = "", WHITE, 1.0
        self._fittings: dict[str, int] = {}
        self._ghost: NodePath | None = None
        self._ghost_cameras = 0

    def _assemble(self, parent: NodePath, detail: Detail) -> None:
        _geometry(model_or(self.model_name, self.stand_in), detail).copy_to(parent)
        for name, unseen in self._fittings.items():
            _geometry(name, detail).copy_to(parent).hide(BitMask32(unseen))

    def dress(
        self,
        name: str,
        paint: Colour = WHITE,
        *,
        flash: float = 0,
        driven: float = 0,
        recoil: float = 0,
        plates: int = 3,
        soot: float = 0,
    ) -> None:
        if name != self.model_name:
            self.model_name = name
            self.detailed.forget()
        self.paint = paint
        self._look[0], self._look[1] = (*paint, flash), (driven, recoil, plates, soot)

    def rock(self, pitch: float, roll: float, wound_up: float = 0, opened: float = 0) -> None:
        """Its hull's slopes, nose up and right side up, and how far its hinged parts have swung."""
        self._look[2] = (pitch, roll, wound_up, opened)

    def carry(self, name: str, wanted: bool, unseen: int = 0) -> None:
        """Put another model on it, or take that off. `unseen` has a bit for each camera."""
        if self._fittings.get(name) != (unseen if wanted else None):
            self._fittings[name] = unseen
            if not wanted:
                del self._fittings[name]
            self.detailed.forget()

    def enlarge(self, times: float) -> None:
        self.enlarged = times
        self.set_scale(times)

    def put(
        self, diorama: Diorama, x: float, y: float, z: float, heading: float = 0, worth: float = 1
    ) -> None:
        """Call on every frame, after `dress` and `carry`. `worth` buys it detail."""
        self.set_pos_hpr(x, y, z, -heading, 0, 0)  # ursina's own setters are slow
        self.detailed.show(diorama.viewpoints.details_at(x, z, self.enlarged * worth))

    def reveal_to(self, cameras: int) -> None:
        """To these cameras, whatever covers it fades: it is drawn again, faintly, over all else."""
        if cameras == self._ghost_cameras:
            return
        self._ghost_cameras = cameras
        if not self._ghost:
            self._ghost = shade(self.attach_new_node("ghost"), "figure", self._quality, "GHOST")
            # First only its depth, so that its far side does not show through its near side.
            depth, colour = (self._ghost.attach_new_node(name) for name in ("depth", "colour"))
            depth.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
            blend_premultiplied(colour)
            colour.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))
            for order, node in enumerate((depth, colour), SPRITE_ORDER + 1):
                node.set_bin("fixed", order)
                self.detailed.path.instance_to(node)
        self._ghost.hide(BitMask32(EVERY_CAMERA) | SEEN_BY_SUN)
        self._ghost.show(BitMask32(cameras))
