"""Where a shot would go, and whether it is safe to fire."""

from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import DRIVE, LIVE, Enemy, Player, Shell, Tank
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.terrain import BASE
from tanks3d.rules.buttons import DX, DY, Facing

HIT_RANGE: Final = 9
CANCEL_RANGE: Final = 5
_LONGEST_SHOT: Final = 220


def after_turning(player: Player, way: Facing) -> tuple[int, int]:
    if (way ^ player.facing) & 1:
        return (player.x + 4) & ~7, (player.y + 4) & ~7
    return player.x, player.y


def room_ahead(
    stage: Stage, x: int, y: int, way: Facing, most: int, tank: Tank | None = None
) -> int:
    """How many pixels a tank here could drive. Given the `tank`, others are in its way too."""
    dx, dy = DX[way], DY[way]
    room = -(x * dx + y * dy) % 8
    while room < most and stage.terrain.lets_pass(x + dx * room, y + dy * room, way):
        room += 8
    room = min(room, most)
    if tank:
        for gone in range(2, room + 2, 2):
            if not stage.traffic.is_clear(x + dx * min(gone, room), y + dy * min(gone, room), tank):
                return gone - 2
    return room


def speed_of(stage: Stage, enemy: Enemy) -> float:
    """Pixels a tick, as it is driving now."""
    driving = enemy.mind is DRIVE and not stage.freeze
    return stage.rules.enemies[enemy.kind].speed / 8 * driving


class Shot(NamedTuple):
    """A shell that the player could fire on this tick."""

    x: int
    y: int
    way: Facing
    speed: int

    @classmethod
    def of(cls, stage: Stage, player: Player, way: Facing) -> "Shot":
        x, y = after_turning(player, way)
        speed = stage.rules.stars[player.career.stars].shell_speed
        return cls(x + 8 + 8 * DX[way], y + 8 + 8 * DY[way], way, speed)

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """How far ahead of the muzzle a point is, and how far to the right."""
        x, y, way = x - self.x, y - self.y, self.way
        return x * DX[way] + y * DY[way], y * DX[way] - x * DY[way]

    def flight(self, stage: Stage) -> tuple[int, int]:
        return stage.terrain.range_of(self.x, self.y, self.way, _LONGEST_SHOT)

    def ticks_to_hit(self, stage: Stage, enemy: Enemy) -> float | None:
        """Leading the enemy: it is taken to drive on until a wall stops it."""
        ahead, aside = self.locate(enemy.x + 8, enemy.y + 8)
        pace, turn = speed_of(stage, enemy), (enemy.facing - self.way) & 3
        ticks = max(ahead - HIT_RANGE, 0) / max(self.speed + pace * (-1, 0, 1, 0)[turn], 0.5)
        if ahead < -HIT_RANGE or abs(aside) > HIT_RANGE + pace * (ticks + 6):
            return None
        if turn & 1:
            room = room_ahead(stage, enemy.x, enemy.y, enemy.facing, int(pace * (ticks + 5)) + 1)
            side = 1 if turn == 1 else -1
            # The shell is in range for several ticks as it goes by; any of them will do.
            misses = [abs(aside + side * min(pace * (ticks + late), room)) for late in (1, 4)]
            aside = min(misses) + (ticks > 8)
        if abs(aside) > HIT_RANGE:
            return None
        distance = int(ticks * self.speed) + 2
        clear = stage.terrain.range_of(self.x, self.y, self.way, distance)[0] >= distance
        return ticks if clear else None

    def ticks_to_meet(self, stage: Stage, shell: Shell) -> float | None:
        ahead, aside = self.locate(shell.x + shell.dx, shell.y + shell.dy)
        turn = (shell.facing - self.way) & 3
        ticks = max(ahead, 0) / max(self.speed + shell.speed * (-1, 0, 1, 0)[turn], 0.1)
        miss = abs(aside + shell.speed * ticks * (0, 1, 0, -1)[turn])
        if ahead < -CANCEL_RANGE or miss > CANCEL_RANGE or ticks > 60:
            return None
        distance = max(int(ticks * self.speed) - 2, 1)
        return (
            ticks
            if stage.terrain.range_of(self.x, self.y, self.way, distance)[0] >= distance
            else None
        )

    def is_safe(self, stage: Stage, player: Player, sure_within: float | None = None) -> bool:
        """It must be unable to reach the base, its wall or the partner, however they move.

        `sure_within` is the distance within which something cannot fail to stop it.
        """
        reach, struck = self.flight(stage)
        alone = len(stage.players) == 1  # a partner could take that something away first
        if sure_within is not None and (alone or struck != BASE):
            reach = min(reach, int(sure_within))
        ahead, aside = self.locate(stage.base_position[0] + 8, stage.base_position[1] + 8)
        if (
            abs(aside) <= 9
            and ahead > 0
            and reach >= ahead - (9 if sure_within is not None else 17)
        ):
            return False
        for partner in stage.players:
            if partner is not player and partner.career.lives:
                ahead, aside = self.locate(partner.x + 8, partner.y + 8)
                stray = (
                    HIT_RANGE + 4 + (min(ahead, reach) + 18) / self.speed * sum(partner.pace) / 8
                )
                if partner.phase is LIVE and abs(aside) <= stray and -14 <= ahead <= reach + stray:
                    return False
        return True
