"""A fuel barrel that is burning, and its blast."""

from typing import Final

from tanks3d.rules.battle.actors import Hazard
from tanks3d.rules.battle.events import Event
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts, marks
from tanks3d.view.games.hazard_warning import progress_of
from tanks3d.view.render.colours import ALARM, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING
from tanks3d.view.terrain.ground_map import scorch

_LID_HEIGHT: Final = 10
_FIRE_COLOUR: Final = rgb("#ffb43a")


def draw_burning(diorama: Diorama, barrel: Hazard, tick: float) -> None:
    """A flame grows on its lid. Its mark is faint, since those of a stack lie on one another."""
    progress = progress_of(tick, barrel.laid_at, barrel.due)
    x, y = barrel.centre
    flame_size = 8 + 8 * progress + 3 * diorama.pulse(9)
    lid = (x, _LID_HEIGHT, -y)
    diorama.sprites.add(Frame.FLASH, lid, flame_size, _FIRE_COLOUR, turn=tick)
    diorama.shine((x, 0, -y), size=60, colour=_FIRE_COLOUR, strength=0.2 + 0.3 * progress)
    marks.patch(diorama, barrel.area, ALARM, alpha=0.15 + 0.2 * progress, stance=LYING)
    marks.bold_outline(diorama, barrel.area, ALARM)


def show_blast(diorama: Diorama, event: Event) -> None:
    diorama.play(blasts.BARREL, (event.x, _LID_HEIGHT / 2, -event.y))
    diorama.shake(0.9)
    diorama.terrain.stain(event.x, event.y, scorch(radius=14, strength=0.35), darkest=120)
