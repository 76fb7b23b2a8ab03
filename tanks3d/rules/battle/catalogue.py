"""The kinds of enemy and of power-up. A preset can change them and add more."""

import re
from dataclasses import dataclass
from typing import Annotated, Final, Literal

# Annotations say what a preset may set: a range, a pattern with an example, or a list of choices.
Speed = Annotated[int, range(1, 17)]
"""Pixels per 8 ticks."""
ShellSpeed = Annotated[int, range(1, 5)]
"""Pixels a tick. Anything faster could jump over a piece of brick."""
Few = Annotated[int, range(1, 100)]
Points = Annotated[int, range(1_000_001)]
KIND_NAME: Final = re.compile(r"[a-z][a-z0-9_]{0,29}")
ModelName = Annotated[str, KIND_NAME, "armor"]
Paint = Annotated[str, re.compile(r"#[0-9a-f]{6}"), "#58a184"]

Behaviour = Literal["wanderer", "hunter", "raider"]
"""See `behaviours.py`."""
Effect = Literal["shield", "freeze", "fortify", "star", "blast", "life", "plate", "float"]
"""See `effects.py`."""
EnemyEffect = Literal["harden", "stun", "strip", "arm", "bomb", "promote", "float"]
"""See `enemy_effects.py`."""


@dataclass(frozen=True, slots=True)
class EnemyKind:
    points: Points = 100
    speed: Speed = 4
    shell_speed: ShellSpeed = 2
    hits: Few = 1
    size: Annotated[int, range(2, 5)] = 2
    """In cells."""
    behaviour: Behaviour = "wanderer"
    second_wind: Annotated[int, range(100)] = 0
    """Hits that a carrier gets back, as an ordinary tank, instead of dying."""
    model: ModelName = "basic"
    paint: Paint = "#c3c8d2"


@dataclass(frozen=True, slots=True)
class PowerUpKind:
    effects: tuple[Effect, ...] = ()
    model: ModelName = "star"
    enemy_effects: tuple[EnemyEffect, ...] = ()
    """With any of these, enemies collect it too."""


ENEMIES: Final = {
    "basic": EnemyKind(),
    "fast": EnemyKind(points=200, speed=8, model="fast", paint="#e9f2ee"),
    "power": EnemyKind(points=300, shell_speed=4, model="power", paint="#d4a4e0"),
    "armor": EnemyKind(points=400, hits=4, model="armor", paint="#58a184"),
}
POWER_UPS: Final = {
    "helmet": PowerUpKind(("shield",), "helmet"),
    "clock": PowerUpKind(("freeze",), "clock"),
    "shovel": PowerUpKind(("fortify",), "shovel"),
    "star": PowerUpKind(("star",), "star"),
    "grenade": PowerUpKind(("blast",), "grenade"),
    "tank": PowerUpKind(("life",), "tank"),
    "pistol": PowerUpKind(("star", "star", "star", "plate"), "pistol"),
    "ship": PowerUpKind(("float",), "ship"),
}
"""The dice pick from these by position, so new ones go at the end."""
