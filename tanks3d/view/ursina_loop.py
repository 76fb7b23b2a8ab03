"""Running ursina's update loop on the game's clock, for the entities and sequences of one scene."""

from typing import Any

from ursina import application, destroy, scene, time

from tanks3d.view.mirror import Entity


class UrsinaLoop:
    """Owns every ordinary `Entity` and `Sequence` that is made from now until the next one is.

    ursina keeps them in two global lists. A new scene is built before the old one is closed, so
    each loop gives ursina lists of its own.
    """

    def __init__(self) -> None:
        self._entities: list[Any] = []
        self._sequences: list[Any] = []
        self._take_over()
        application.calculate_dt = False  # or ursina would read the wall clock

    def _take_over(self) -> None:
        scene.entities = self._entities
        application.sequences = self._sequences

    @property
    def entities(self) -> list[Entity]:
        """Those that have not been destroyed."""
        return [entity for entity in self._entities if not entity.is_empty()]

    def advance(self, seconds: float) -> None:
        """Call each `update`, and move each sequence on. While time stands still, nothing runs."""
        self._take_over()
        if not seconds or not (self._entities or self._sequences):
            return
        time.dt = seconds
        time.dt_unscaled = seconds
        application.base._update(None)
        self._entities = scene.entities  # ursina 8 replaces the list when it drops an entity

    def close(self) -> None:
        """Destroy the entities. What the sequences had still to do is never done."""
        for entity in self._entities:
            entity.animations.clear()  # ursina 7 would play them to their end
            entity.eternal = False
        for entity in self.entities:
            if not entity.is_empty():  # it may have gone with its parent
                destroy(entity)
        self._entities.clear()
        self._sequences.clear()


def is_animating() -> bool:
    """Whether the present scene has an animation under way that will come to an end."""
    return any(
        sequence.started and not (sequence.loop or sequence.paused or sequence.finished)
        for sequence in application.sequences
    )
