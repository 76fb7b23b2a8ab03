"""Ursina entities that behave alike on ursina 7 and 8."""

from typing import cast

from panda3d.core import NodePath
from ursina import Entity


def new_entity(parent: NodePath, name: str) -> NodePath:
    """The views move their entities themselves, so these stay out of ursina's update loop."""
    entity = Entity(name=name, parent=None, add_to_scene_entities=False)
    entity.clear_python_tag("Entity")  # a reference cycle that the collector cannot see
    entity.set_state(NodePath("bare").get_state())  # drops ursina 8's stock shader
    entity.reparent_to(parent)
    return cast(NodePath, entity)
