"""Light and shadow for ordinary ursina entities, such as `Entity(model="cube")`."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from panda3d.core import BoundingBox, GeomNode, LMatrix4, NodePath
from ursina import scene

from tanks3d.view.mirror import Entity
from tanks3d.view.render.colours import SHADE
from tanks3d.view.render.quality import Quality
from tanks3d.view.render.shading import blend_premultiplied, shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Sprites
from tanks3d.view.themes import SUN_DIRECTION

_SHADOW_HEIGHT: Final = 0.15
_SHADOW_ALPHA: Final = 0.5


def _onto_the_floor() -> LMatrix4:
    """The matrix that takes a point to where its shadow falls."""
    east, up, north = SUN_DIRECTION
    matrix = LMatrix4(LMatrix4.ident_mat())
    matrix.set_row(1, (-east / up, 0, -north / up))
    return matrix


_ONTO_THE_FLOOR: Final = _onto_the_floor()


class _LitModel(NamedTuple):
    model: NodePath
    box: BoundingBox
    """Around the model, in its own coordinates."""


def _has_normals(model: NodePath) -> bool:
    for part in (model, *model.find_all_matches("**/+GeomNode")):
        node = part.node()
        if isinstance(node, GeomNode):
            for geom in node.get_geoms():
                if not geom.get_vertex_data().has_column("normal"):
                    return False
    return True


class EntityLight:
    """Gives each entity's model the game's shader, the first time that it is drawn."""

    def __init__(self, root: NodePath, sprites: Sprites, quality: Quality) -> None:
        self._root = root
        self._sprites = sprites
        self._quality = quality
        self._lit: dict[int, _LitModel] = {}
        """By the `id` of the entity."""

    def draw(self, entities: Iterable[Entity]) -> None:
        """Call on every frame, with all of them."""
        lit_before = self._lit
        self._lit = {}
        for entity in entities:
            if entity.parent is scene:  # ursina's default, which is outside the theme's light
                entity.parent = self._root
            if not entity.model:
                continue
            lit = lit_before.get(id(entity))
            if not lit or lit.model is not entity.model:
                lit = self._light(entity, entity.model)
            self._lit[id(entity)] = lit
            if not self._quality.per_pixel and self._is_shown(lit.model):
                self._draw_shadow(lit)

    def _light(self, entity: Entity, model: NodePath) -> _LitModel:
        has_own_shader = entity.shader not in (None, Entity.default_shader)
        if not has_own_shader:
            options = [] if _has_normals(model) else ["FACETED"]
            shade(model, "entity", self._quality, *options)
            blend_premultiplied(model)
            model.set_depth_write(True)
        corners = model.get_tight_bounds(model)
        return _LitModel(model, BoundingBox(*corners) if corners else BoundingBox())

    def _is_shown(self, model: NodePath) -> bool:
        disabled = not model.get_stashed_ancestor().is_empty()
        return self._root.is_ancestor_of(model) and not disabled and not model.is_hidden()

    def _draw_shadow(self, lit: _LitModel) -> None:
        """`fast` has no shadow map, so an entity gets a soft patch on the floor, as a tank does."""
        if lit.box.is_empty():
            return
        shadow = BoundingBox(lit.box.get_min(), lit.box.get_max())
        shadow.xform(lit.model.get_mat(self._root) * _ONTO_THE_FLOOR)
        x, _, z = shadow.get_approx_center()
        width, _, length = shadow.get_max() - shadow.get_min()
        alpha = _SHADOW_ALPHA * lit.model.get_sa()
        at = (x, _SHADOW_HEIGHT, z)
        self._sprites.add(Frame.SHADOW, at, width, SHADE, alpha, LYING, length=length)
