"""What happens once. Drop every event and the state still tells the whole game."""

from enum import StrEnum, auto
from typing import NamedTuple

from tanks3d.rules.battle.actors import NO_SLOT


class Happening(StrEnum):
    SHOT = auto()
    BRICK_HIT = auto()
    STEEL_HIT = auto()
    STEEL_BROKEN = auto()
    TREE_FELLED = auto()
    EDGE_HIT = auto()
    SHELLS_CANCELLED = auto()
    SHIELD_HIT = auto()
    ARMOR_HIT = auto()
    STUNNED = auto()
    ENEMY_DESTROYED = auto()
    PLAYER_DESTROYED = auto()
    BASE_DESTROYED = auto()
    SLIDE = auto()
    POWER_UP_DROPPED = auto()
    POWER_UP_TAKEN = auto()
    POWER_UP_STOLEN = auto()
    SHIP_LOST = auto()
    EXTRA_LIFE = auto()
    WALL_BUILT = auto()
    BASE_HIT = auto()
    DEFLECTED = auto()
    HAZARD_LAID = auto()
    HAZARD_STRUCK = auto()
    WIND_UP = auto()
    CRASHED = auto()
    CHILLED = auto()
    CONCUSSED = auto()
    BOSS_ARRIVED = auto()
    BOSS_PHASE = auto()
    BOSS_SHUT = auto()
    BOSS_STAGGERED = auto()
    GROUND_CHANGED = auto()
    BOSS_DESTROYED = auto()
    REPAIRED = auto()
    LIFE_SHARED = auto()
    SUDDEN_DEATH = auto()
    FLAG_TAKEN = auto()
    FLAG_DROPPED = auto()
    FLAG_RETURNED = auto()
    FLAG_CAPTURED = auto()
    KIT_FIRED = auto()
    """A kit has thrown shells of its own. The event's kind is their `Round`."""
    BARREL_HIT = auto()
    REFLECTED = auto()


class Event(NamedTuple):
    tick: int
    what: Happening
    x: int
    y: int
    """The centre of the thing, in pixels."""
    slot: int = NO_SLOT
    """The tank concerned: for a shell against terrain, the one that fired it."""
    facing: int = 0
    points: int = 0
    kind: str = ""
    """The name of the power-up, hazard or attack."""
    size: tuple[int, int] = (0, 0)
    """The width and height of a hazard."""
