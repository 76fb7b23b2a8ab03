"""The mark that warns of a hazard. It fills as the strike nears, and is full when that comes."""

from typing import Final

from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import marks
from tanks3d.view.effects.marks import Rectangle
from tanks3d.view.render.colours import ALARM, blend
from tanks3d.view.render.sprites import LYING

_LAST_MOMENT: Final = 0.75
"""The progress from which a warning flashes."""


def progress_of(tick: float, start: int, end: int) -> float:
    """How far `tick` has come from `start` to `end`, from 0 to 1."""
    passed = max(tick - start, 0)
    return min(passed / max(end - start, 1), 1)


def draw_warning(diorama: Diorama, area: Rectangle, filled: Rectangle, progress: float) -> None:
    urgency = diorama.pulse(7) if progress > _LAST_MOMENT else 0
    marks.patch(diorama, area, ALARM, alpha=0.2, stance=marks.stance_of(diorama))
    # On top of things, the filling would hide whoever stands there.
    marks.patch(diorama, filled, ALARM, alpha=0.52, stance=LYING)
    marks.bold_outline(diorama, area, blend(ALARM, marks.URGENT, 0.25 + 0.75 * urgency))
