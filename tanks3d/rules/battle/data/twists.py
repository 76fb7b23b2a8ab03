"""The twists that a stop on Expedition's map can have. `systems/twists.py` plays them."""

from dataclasses import dataclass
from typing import Annotated, Final, Literal

Danger = Annotated[int, range(4)]
_Scale = Annotated[int, range(10, 401)]
_Amount = Annotated[int, range(1001)]
OrdinaryGoal = Literal["defend", "hold out", "escort", "assault"]


@dataclass(frozen=True, slots=True)
class Twist:
    """A twist changes how one stage is played. Whatever is 0 here is left out of it."""

    danger: Danger = 1
    """The stage has one of the rewards for this danger."""
    not_with: tuple[OrdinaryGoal, ...] = ()
    """The goals that it would be unfair with. The map never pairs it with these."""
    crowd_percent: _Scale = 100
    """Scales the enemies that are on the field at once."""
    interval_percent: _Scale = 100
    """Scales the time between enemies."""
    elite_one_in: _Amount = 0
    """One enemy in so many is an elite, which takes more hits, hunts players and dodges."""
    mines: Annotated[int, range(101)] = 0
    """So many lie on the field, and more fall as they are cleared."""
    sight: _Amount = 0
    """It is dark, and a player's lamp reaches so many pixels."""
    clock_seconds: _Amount = 0
    """A clock starts at this, and kills add to it. When it runs out, the stage is lost."""
    wreck_fuse: _Amount = 0
    """So many ticks after an enemy is destroyed, it goes off like a fuel barrel."""
    shelling_ticks: _Amount = 0
    """This often, a bomb is aimed at each player."""


NO_TWIST: Final = Twist()
TWISTS: Final = {
    "swarm": Twist(crowd_percent=200, interval_percent=50),
    "elites": Twist(danger=2, elite_one_in=3),
    "mines": Twist(mines=16),
    "darkness": Twist(danger=2, sight=52),
    "clock": Twist(clock_seconds=25, not_with=("hold out", "escort")),
    "volatile": Twist(wreck_fuse=50),
    "shelling": Twist(shelling_ticks=210, not_with=("escort",)),
}
