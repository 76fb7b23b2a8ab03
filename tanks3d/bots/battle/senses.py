"""What the bot knows of its foes. With a reaction time, it sees the past and guesses the rest."""

from collections import deque
from typing import Final, NamedTuple

from tanks3d.bots.battle.gunnery import room_ahead, speed_of
from tanks3d.rules.battle.actors import DRIVE, LIVE, WAIT, Enemy, Hazard, Peril, Player, Shell
from tanks3d.rules.battle.ground.terrain import HIDES
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY

REACTIONS: Final = {"easy": 30, "normal": 15, "hard": 0}
"""Against rivals. A person takes about 15 ticks."""


class Sight(NamedTuple):
    foes: list[Enemy]
    shells: list[Shell]
    hazards: list[Hazard]


def _likeness(foe: Enemy, x: int, y: int) -> Enemy:
    """Only what can be seen of it."""
    seen = Enemy(foe.slot, foe.pace, foe.guns[:1], 0, LIVE, 0, x, y, foe.facing, foe.team, foe.size)
    seen.kind, seen.mind, seen.most_hits, seen.hunting = (
        foe.kind,
        foe.mind,
        foe.most_hits,
        foe.hunting,
    )
    return seen


class Senses:
    def __init__(self, stage: Stage, seat: int, reaction: int) -> None:
        self._stage, self._seat, self._reaction = stage, seat, reaction
        self._past: deque[tuple[list[Enemy], int]] = deque(maxlen=reaction + 1)
        self._last_seen: dict[int, Enemy] = {}

    def look(self) -> Sight:
        """Call on every tick."""
        stage, team = self._stage, self._stage.players[self._seat].team
        foes = [enemy for enemy in stage.enemies if enemy.phase is LIVE]
        foes = [_likeness(foe, foe.x, foe.y) for foe in foes] if self._reaction else foes
        foes += [self._as_seen(p) for p in stage.players if p.team != team and p.phase is LIVE]
        self._past.append((foes, stage.shells_fired))
        foes, fired = self._past[0]
        noticed = stage.tick - self._reaction
        return Sight(
            [self._by_now(foe) for foe in foes] if self._reaction else foes,
            [shell for shell in stage.shells if shell.team != team and shell.serial <= fired],
            [
                hazard
                for hazard in stage.hazards
                if hazard.team != team and hazard.laid_at <= noticed
                if hazard.kind is not Peril.SPLASH
            ],
        )

    def _as_seen(self, rival: Player) -> Enemy:
        """A rival is thought of as one more enemy. Under trees, it is taken to be where it was."""
        stage, before = self._stage, self._last_seen.get(rival.slot)
        firing = any(shell.slot == rival.slot for shell in stage.shells)
        if before and HIDES[stage.terrain.at(*rival.centre)] and not firing:
            before.mind = WAIT
            return before
        seen = self._last_seen[rival.slot] = Enemy(rival.slot, rival.pace, rival.guns[:1])
        seen.x, seen.y, seen.facing, seen.phase = rival.x, rival.y, rival.facing, LIVE
        seen.kind, seen.mind = "power", DRIVE if rival.driving else WAIT
        return seen

    def _by_now(self, foe: Enemy) -> Enemy:
        if not (most := int(speed_of(self._stage, foe) * self._reaction)):
            return foe
        gone = room_ahead(self._stage, foe.x, foe.y, foe.facing, most)
        return _likeness(foe, foe.x + gone * DX[foe.facing], foe.y + gone * DY[foe.facing])
