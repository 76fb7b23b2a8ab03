"""Where a shot would go, and whether it is safe to fire."""

from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import APPEARING, DRIVE, LIVE, Enemy, Player, Shell, Tank
from tanks3d.rules.battle.ground.terrain import ARMOURED, CRUMBLES
from tanks3d.rules.battle.ground.traffic import nearest_line
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.players import ties_go_down
from tanks3d.rules.battle.systems.shells import CANCEL_RANGE
from tanks3d.rules.buttons import DX, DY, Facing, ahead_and_aside
from tanks3d.rules.level import CELL, HALF_TILE, TILE

HIT_RANGE: Final = 9


def on_the_grid(stage: Stage, player: Player) -> tuple[int, int]:
    down = ties_go_down(stage, player)
    return nearest_line(player.x - down), nearest_line(player.y - down)


def after_turning(stage: Stage, player: Player, way: Facing) -> tuple[int, int]:
    return on_the_grid(stage, player) if (way ^ player.facing) & 1 else (player.x, player.y)


def room_ahead(
    stage: Stage, x: int, y: int, way: Facing, most: int, tank: Tank | None = None
) -> int:
    """How many pixels a tank here could drive. Given the `tank`, others are in its way too."""
    dx, dy = DX[way], DY[way]
    floats = bool(tank and tank.floats)
    room = -(x * dx + y * dy) % 8
    while room < most and stage.terrain.lets_pass(x + dx * room, y + dy * room, way, TILE, floats):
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
    return sum(enemy.pace) / 8 * driving


class Shot(NamedTuple):
    """A shell that the player could fire on this tick."""

    x: int
    y: int
    way: Facing
    speed: int

    @classmethod
    def of(cls, stage: Stage, player: Player, way: Facing) -> "Shot":
        x, y = after_turning(stage, player, way)
        speed = stage.power_of(player).shell_speed
        return cls(
            x + HALF_TILE + HALF_TILE * DX[way], y + HALF_TILE + HALF_TILE * DY[way], way, speed
        )

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """How far ahead of the muzzle a point is, and how far to the right."""
        return ahead_and_aside(self.way, x - self.x, y - self.y)

    def farthest(self, stage: Stage) -> tuple[int, int]:
        """How far it would fly; and how far if another shell took that brick away first."""
        longest = CELL * (max(stage.level.width, stage.level.height) + 1)
        reach, struck = stage.terrain.range_of(self.x, self.y, self.way, longest)
        if not CRUMBLES[struck] and not ARMOURED[struck]:
            return reach, reach
        x, y = self.x + (reach + CELL) * DX[self.way], self.y + (reach + CELL) * DY[self.way]
        return reach, reach + CELL + stage.terrain.range_of(x, y, self.way, longest)[0]

    def ticks_to_hit(self, stage: Stage, enemy: Enemy) -> float | None:
        """Leading the enemy: it is taken to drive on until a wall stops it."""
        ahead, aside = self.locate(*enemy.centre)
        if bulk := (enemy.size - TILE) // 2:
            ahead, aside = ahead - bulk * (ahead > bulk), aside - max(min(aside, bulk), -bulk)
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
        if stage.rules.careful_shells and not stage.rules.partners_stun:
            return True
        reach, at_worst = self.farthest(stage)
        bases = stage.bases_of(player.team)
        ahead, aside = self.locate(*bases[0].centre) if bases else (0, 0)
        if abs(aside) <= 9 and ahead > 0:
            stopped_early = sure_within is not None and sure_within < ahead - 9
            # A partner, another shell of its own or a grenade could take that something away.
            own_shells = any(shell.slot == player.slot for shell in stage.shells)
            grenade = (
                stage.power_up and "blast" in stage.rules.power_ups[stage.power_up.kind].effects
            )
            certain = stopped_early and len(stage.players) == 1 and not own_shells and not grenade
            if (reach >= ahead - 17 and not stopped_early) or (
                at_worst >= ahead - 9 and not certain
            ):
                return False
        return not stage.rules.partners_stun or not any(
            self._could_hit(other, at_worst, stage)
            for other in stage.players
            if other is not player and other.team == player.team
        )

    def _could_hit(self, partner: Player, reach: int, stage: Stage) -> bool:
        column, row = stage.places[partner.seat]
        x, y = (
            (partner.x, partner.y)
            if partner.phase in (LIVE, APPEARING)
            else (column * CELL, row * CELL)
        )
        ahead, aside = self.locate(x + HALF_TILE, y + HALF_TILE)
        stray = HIT_RANGE + 6 + (min(ahead, reach) + 18) / self.speed * sum(partner.pace) / 8
        return partner.career.lives > 0 and abs(aside) <= stray and -14 <= ahead <= reach + stray
