"""The kinds of enemy and power-up. A preset can change them and add more."""

import re
from dataclasses import dataclass, replace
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
SoundName = Annotated[str, KIND_NAME, "shot"]
Paint = Annotated[str, re.compile(r"#[0-9a-f]{6}"), "#58a184"]

Behaviour = Literal["wanderer", "hunter", "raider", "stalker", "duellist"]
"""See `behaviours.py`."""
Effect = Literal["shield", "freeze", "fortify", "star", "blast", "life", "plate", "float"]
"""See `effects.py`."""
EnemyEffect = Literal["harden", "stun", "strip", "arm", "bomb", "promote", "float"]
"""See `enemy_effects.py`."""
Attack = Literal[
    "mine", "minefield", "mortar", "barrage", "charge", "volley", "beam", "cross",
    "stomp", "burrow", "avalanche", "corona",
]  # fmt: skip
"""See `attacks.py`."""
Weakness = Literal["none", "barrels", "mines", "bombs", "mirrors"]
"""See `openings.py`."""
Side = Literal["front", "sides", "rear"]
Extra = Annotated[int, range(5)]


@dataclass(frozen=True, slots=True)
class EnemyKind:
    """To add a kind in a preset, name one that it is like, and say what differs.

    [battle.enemies.scout]
    like = "fast"
    hits = 2
    """

    points: Points = 100
    speed: Speed = 4
    shell_speed: ShellSpeed = 2
    hits: Annotated[int, range(1, 1000)] = 1
    size: Annotated[int, range(2, 5)] = 2
    """Its side, in cells."""
    behaviour: Behaviour = "wanderer"
    """A hunter or a dodging duellist goes for players, a raider for the base; a stalker aims."""
    second_wind: Annotated[int, range(100)] = 0
    """Hits that a carrier gets back, as an ordinary tank, instead of dying."""
    model: ModelName = "basic"
    model_percent: Annotated[int, range(10, 401)] = 100
    """Scales the model, once that has been fitted to the tank."""
    model_turn: Annotated[int, range(-360, 361)] = 0
    """Turns the model by so many degrees, clockwise from above."""
    shot_sound: SoundName = "shot"
    paint: Paint = "#c3c8d2"
    armour: tuple[Side, ...] = ()
    """Where shells glance off, except while it is spent."""
    attacks: tuple[Attack, ...] = ()
    """Made in turn."""
    attack_ticks: Annotated[int, range(30, 10_001)] = 240
    """From the end of one attack to the next."""
    boss: bool = False
    """A boss crushes brick, has three phases, and is spent after each attack."""
    attacks_known: tuple[Few, ...] = (1, 2)
    """How many of its attacks a boss makes in its first phase and its second. Then it has all."""
    openings: Annotated[int, range(100)] = 0
    """A shielded boss opens after each attack, for one part in this many of a phase's hits."""
    weakness: Weakness = "none"
    """What staggers such a boss: a barrel, its own mine or bomb, or a shell off a mirror."""


@dataclass(frozen=True, slots=True)
class PowerUpKind:
    """Kinds are added as enemies are. One can have several effects."""

    effects: tuple[Effect, ...] = ()
    model: ModelName = "star"
    enemy_effects: tuple[EnemyEffect, ...] = ()
    """With any of these, enemies collect it too."""


_BOSS: Final = EnemyKind(
    points=5000, speed=2, size=4, behaviour="stalker", attack_ticks=200, boss=True
)
CONVOY: Final = "convoy"
ENEMIES: Final = {
    "basic": EnemyKind(),
    "fast": EnemyKind(points=200, speed=8, model="fast", paint="#e9f2ee"),
    "power": EnemyKind(points=300, shell_speed=4, model="power", paint="#d4a4e0"),
    "armor": EnemyKind(points=400, hits=4, model="armor", paint="#58a184"),
    "ram": EnemyKind(
        points=500, hits=2, behaviour="stalker", model="ram", paint="#e0763c",
        attacks=("charge",), attack_ticks=180,
    ),
    "sapper": EnemyKind(
        points=500, speed=6, hits=2, model="sapper", paint="#c9c65a",
        attacks=("mine",), attack_ticks=150,
    ),
    "mortar": EnemyKind(
        points=600, speed=2, hits=2, model="mortar", paint="#7fb2f0",
        attacks=("mortar",), attack_ticks=220,
    ),
    "bulwark": EnemyKind(
        points=700, speed=3, shell_speed=3, hits=2, behaviour="raider", model="bulwark",
        paint="#7a62c4", armour=("front",),
    ),
    "sprinter": EnemyKind(
        points=300, speed=5, behaviour="raider", model="sprinter", paint="#ff8fb4",
    ),
    "bull": replace(
        _BOSS, hits=60, model="bull", paint="#e03c2c", armour=("front", "sides"),
        attacks=("charge", "volley", "charge", "stomp", "charge"), attacks_known=(1, 3),
        openings=6, weakness="barrels",
    ),
    "scorpion": replace(
        _BOSS, hits=120, speed=3, model="scorpion", paint="#d6e63c", armour=("sides", "rear"),
        attack_ticks=240,
        attacks=("minefield", "burrow", "volley", "charge"), attacks_known=(2, 3),
        openings=5, weakness="mines",
    ),
    "mammoth": replace(
        _BOSS, hits=144, model="mammoth", paint="#b98250", armour=("front", "sides", "rear"),
        attacks=("barrage", "volley", "avalanche", "barrage", "beam"), attacks_known=(2, 4),
        openings=6, weakness="bombs",
    ),
    "eclipse": replace(
        _BOSS, points=10_000, hits=216, speed=3, model="eclipse", paint="#9a7cf0",
        armour=("front", "rear"), attack_ticks=130,
        attacks=("beam", "barrage", "cross", "corona", "charge", "stomp"), attacks_known=(2, 4),
        openings=6, weakness="mirrors",
    ),
    CONVOY: EnemyKind(points=0, speed=2, hits=8, model="convoy", paint="#fff4dc"),
}  # fmt: skip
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
