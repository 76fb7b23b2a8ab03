"""The base of all our entities, which makes ursina 7 and 8 behave alike."""

from typing import TYPE_CHECKING

from panda3d.core import NodePath
from ursina import Vec3

if TYPE_CHECKING:

    class Entity(NodePath):
        """As much of ursina's class as we use. It ships no types."""

        position: Vec3
        rotation: Vec3
        scale: Vec3 | float
        visible: bool

        def __init__(self, **attributes: object) -> None: ...

else:
    from ursina import Entity


class Mirror(Entity):
    """A subclass has one method, `mirror`, that makes it look as its piece of state is.

    Its view calls that, so it stays out of ursina's update loop, which is slow. It holds none of
    the rules' objects, since restoring a snapshot replaces them.
    """

    def __init__(self, parent: NodePath, name: str) -> None:
        super().__init__(name=name, parent=None, add_to_scene_entities=False)
        self.clear_python_tag("Entity")  # a reference cycle that the collector cannot see
        self.set_state(NodePath("bare").get_state())  # drops ursina 8's stock shader
        self.reparent_to(parent)
