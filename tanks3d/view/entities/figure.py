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
from tanks3d.view.diorama import EVERY_CAMERA, NO_CAMERA, Diorama
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import WHITE, Colour
from tanks3d.view.render.detail import SEEN_BY_SUN, Detailed
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.fitting import PLAIN_FIT, Fit
from tanks3d.view.render.mesh import Mesh
from tanks3d.view.render.models import fitted_model, model_or
from tanks3d.view.render.quality import Detail, Quality
from tanks3d.view.render.shading import SPRITE_ORDER, blend_premultiplied, shade

ALL_PLATES: Final = 3
"""A model can have this many armour plates, which come off one by one."""
FACING_THE_CAMERA: Final = 180
"""The heading of something that faces the usual camera, down the field."""
_ROOM_TO_MOVE: Final = 3
"""Pixels. The shader moves parts of a model this far beyond its bounds."""
_LOOK_ROWS: Final = range(3)
_PAINT_ROW, _CONDITION_ROW, _POSTURE_ROW = _LOOK_ROWS
"""The rows of what motion_of_figures.glsl calls `look`."""


@from_assets
def _geometry(name: str, detail: Detail, fit: Fit | None) -> NodePath:
    """A node that draws the model, for figures to copy."""
    mesh = fitted_model(name, detail, fit)
    box = mesh.bounds()
    radius = (box.get_max() - box.get_min()).length() / 2 + _ROOM_TO_MOVE
    bounds = BoundingSphere(box.get_approx_center(), radius)
    return Drawable(NodePath(name), bounds=bounds).show(mesh).path


class Figure(Mirror):
    stand_in = "basic"
    """The model to show in place of one that does not exist."""
    fit: Fit | None = None
    """How its model is fitted to a tank. With none, the model is shown as it is."""

    def __init__(self, parent: NodePath, name: str, quality: Quality) -> None:
        super().__init__(parent, name)
        shade(self, "figure", quality)
        self._quality = quality
        self._look = PTA_LVecBase4f.empty_array(len(_LOOK_ROWS))
        self.set_shader_input("look", self._look)
        self.detailed = Detailed(self, self._assemble)
        self.model_name = ""
        self.paint = WHITE
        self.enlarged = 1.0
        self._fittings: dict[str, int] = {}
        """The models that it carries, each with the cameras that do not see it."""
        self._ghost: NodePath | None = None
        self._ghost_cameras = NO_CAMERA

    def _assemble(self, parent: NodePath, detail: Detail) -> None:
        shown, fit = self._shown_model()
        _geometry(shown, detail, fit).copy_to(parent)
        for name, unseen in self._fittings.items():
            fitting = _geometry(name, detail, None).copy_to(parent)
            fitting.hide(BitMask32(unseen))

    def _shown_model(self) -> tuple[str, Fit | None]:
        """The model's name and its fit. A stand-in is not turned or scaled in its place."""
        name = model_or(self.model_name, self.stand_in)
        if name != self.model_name and self.fit is not None:
            return name, PLAIN_FIT
        return name, self.fit

    def shape(self, detail: Detail) -> Mesh:
        """Its model as it is shown, without the fittings."""
        name, fit = self._shown_model()
        return fitted_model(name, detail, fit)

    def refit(self, fit: Fit | None) -> None:
        if fit != self.fit:
            self.fit = fit
            self.detailed.forget()

    def dress(
        self,
        name: str,
        paint: Colour = WHITE,
        *,
        flash: float = 0,
        driven: float = 0,
        recoil: float = 0,
        plates: int = ALL_PLATES,
        soot: float = 0,
    ) -> None:
        """Choose its model and how that looks.

        `flash` whitens it and `soot` blackens it, from 0 to 1. `driven` turns its wheels and
        `recoil` pushes its barrel back, in pixels.
        """
        if name != self.model_name:
            self.model_name = name
            self.detailed.forget()
        self.paint = paint
        self._look[_PAINT_ROW] = (*paint, flash)
        self._look[_CONDITION_ROW] = (driven, recoil, plates, soot)

    def rock(self, pitch: float, roll: float, wound_up: float = 0, opened: float = 0) -> None:
        """Tilt its hull, nose up and right side up, and swing its hinged parts."""
        self._look[_POSTURE_ROW] = (pitch, roll, wound_up, opened)

    def carry(self, name: str, wanted: bool, unseen: int = NO_CAMERA) -> None:
        """Put another model on it, or take that off. It is hidden from the cameras in `unseen`."""
        if wanted and self._fittings.get(name) != unseen:
            self._fittings[name] = unseen
            self.detailed.forget()
        elif not wanted and name in self._fittings:
            del self._fittings[name]
            self.detailed.forget()

    def enlarge(self, times: float) -> None:
        self.enlarged = times
        self.set_scale(times)

    def put(
        self,
        diorama: Diorama,
        x: float,
        y: float,
        z: float,
        heading: float = 0,
        importance: float = 1,
    ) -> None:
        """Call on every frame, after `dress` and `carry`.

        It gets the detail of something `importance` times as large.
        """
        self.set_pos_hpr(x, y, z, -heading, 0, 0)  # ursina's own setters are slow
        self.detailed.show(diorama.viewpoints.details_at(x, z, self.enlarged * importance))

    def reveal_to(self, cameras: int) -> None:
        """Let these cameras see it through whatever covers it."""
        if cameras == self._ghost_cameras:
            return
        self._ghost_cameras = cameras
        if not self._ghost:
            self._ghost = self._make_ghost()
        self._ghost.hide(BitMask32(EVERY_CAMERA) | SEEN_BY_SUN)
        self._ghost.show(BitMask32(cameras))

    def _make_ghost(self) -> NodePath:
        """A faint copy of the figure, which is drawn over all else."""
        ghost = shade(self.attach_new_node("ghost"), "figure", self._quality, "GHOST")
        # First only its depth, so that its far side does not show through its near side.
        depth = ghost.attach_new_node("depth")
        depth.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        depth.set_bin("fixed", SPRITE_ORDER + 1)
        self.detailed.path.instance_to(depth)

        colour = ghost.attach_new_node("colour")
        blend_premultiplied(colour)
        colour.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))
        colour.set_bin("fixed", SPRITE_ORDER + 2)
        self.detailed.path.instance_to(colour)
        return ghost
