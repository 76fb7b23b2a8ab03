"""The base of the entities that mirror the rules, and the types that ursina does not ship."""

from typing import TYPE_CHECKING, Any

from panda3d.core import NodePath
from ursina import Vec3

__all__ = ["Entity", "Mirror"]

if TYPE_CHECKING:

    class Entity(NodePath):
        """As much of ursina's class as we use. mypy lets us subclass this one."""

        default_shader: object
        shader: object
        parent: Any
        model: NodePath | None
        position: Vec3
        rotation: Vec3
        rotation_y: float
        scale: Vec3 | float
        visible: bool

        def __init__(self, **attributes: object) -> None: ...

        def animate(self, name: str, value: object, duration: float, **options: object) -> Any: ...

else:
    from ursina import Entity


class Mirror(Entity):
    """An entity whose `mirror` method makes it look like one piece of the rules' state.

    Its view calls that method, so it stays out of ursina's update loop, which is slow for hundreds
    of entities. It holds none of the rules' objects, since restoring a snapshot replaces them.
    """

    def __init__(self, parent: NodePath, name: str) -> None:
        super().__init__(name=name, parent=None, add_to_scene_entities=False)
        self.clear_python_tag("Entity")  # a reference cycle that the collector cannot see
        self.set_state(NodePath("bare").get_state())  # drops ursina 8's stock shader
        self.reparent_to(parent)
