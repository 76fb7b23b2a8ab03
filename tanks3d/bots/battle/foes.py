"""A hostile tank as the bot sees it, whether that is an enemy or a rival player."""

from dataclasses import dataclass

from tanks3d.rules.battle.actors import DRIVE, PACE_TICKS, WAIT, Enemy, Mind, Player
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.damage import deflected_ways
from tanks3d.rules.battle.systems.enemies import shell_speed_of
from tanks3d.rules.buttons import Facing


@dataclass(slots=True)
class Foe:
    x: int
    y: int
    """Its top-left pixel."""
    size: int
    facing: Facing
    speed: int
    """Pixels per 8 ticks, when it drives."""
    mind: Mind
    loaded_at: int
    """The tick from which it can fire."""
    shell_speed: int
    deflects: tuple[Facing, ...] = ()
    """The bot's shells glance off it if they fly one of these ways."""
    is_boss: bool = False
    hunting: bool = False

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.size // 2, self.y + self.size // 2

    def moved(self, across: int, down: int) -> "Foe":
        # `dataclasses.replace` would take most of the bot's time in a crowd.
        return Foe(
            self.x + across,
            self.y + down,
            self.size,
            self.facing,
            self.speed,
            self.mind,
            self.loaded_at,
            self.shell_speed,
            self.deflects,
            self.is_boss,
            self.hunting,
        )

    def pixels_a_tick(self, stage: Stage) -> float:
        """How fast it is driving now."""
        if self.mind is not DRIVE or stage.freeze:
            return 0
        return self.speed / PACE_TICKS


def enemy_as_foe(stage: Stage, enemy: Enemy, pierce: int) -> Foe:
    """`pierce` is that of the bot's shells."""
    return Foe(
        enemy.x,
        enemy.y,
        enemy.size,
        enemy.facing,
        sum(enemy.pace),
        enemy.mind,
        enemy.guns[0],
        shell_speed_of(stage, enemy),
        deflected_ways(stage, enemy, pierce),
        enemy.is_heavy,
        enemy.hunting,
    )


def rival_as_foe(stage: Stage, rival: Player) -> Foe:
    return Foe(
        rival.x,
        rival.y,
        rival.size,
        rival.facing,
        sum(rival.pace),
        DRIVE if rival.driving else WAIT,
        rival.guns[0],
        stage.power_of(rival).shell_speed,
    )
