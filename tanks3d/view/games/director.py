"""Staging a battle's last kill and its end. The rules go on as ever; only the picture changes."""

from collections.abc import Sequence
from math import cos, sin
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import BOSS
from tanks3d.view.cameras.moments import Spotlight
from tanks3d.view.cameras.poses import Target, smooth
from tanks3d.view.cameras.rig import CameraRig
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.render.colours import Colour, rgb

_SLOW_SECONDS: Final = 0.9
_CHEER_TICKS: Final = 100
"""Before a won stage ends."""
_ROCKETS_APART: Final = 0.3
_ROCKETS: Final = 22
_FESTIVE: Final = (rgb("#ff5a6e"), rgb("#6fe0ff"), rgb("#a6ff6a"))


class Director:
    def __init__(self, diorama: Diorama, stage: Stage, paints: Sequence[Colour]) -> None:
        self._diorama, self._stage, self._paints = diorama, stage, paints
        self._last_kill: Target | None = None
        self._slowed = self._next_rocket = 0.0
        self._rockets = 0

    def note_kill(self, event: Event) -> None:
        stage, diorama = self._stage, self._diorama
        all_sent = event.what is Happening.ENEMY_DESTROYED and stage.enemies_sent >= len(
            stage.roster
        )
        if all_sent and not self._slowed and not any(e.holds_ground for e in stage.enemies):
            self._last_kill, self._slowed = Target(event.x, -event.y), _SLOW_SECONDS
            diorama.play(bursts.GREAT_EXPLOSION[:4], (event.x, 7, -event.y))
            diorama.shake(1.8)

    def pace(self, seconds: float) -> float:
        """How much time passes for fire and smoke, which hang in the air after the last kill."""
        self._slowed = max(self._slowed - seconds, 0)
        return seconds * (
            1 - 0.7 * smooth(3 * self._slowed) * (self._slowed < _SLOW_SECONDS - 0.12)
        )

    def direct(self, rig: CameraRig, followed: Sequence[Player]) -> None:
        if self._last_kill and not self._diorama.calm:
            rig.jolt(self._last_kill)
        self._last_kill = None
        stage = self._stage
        fallen = [base.centre for base in stage.bases if not base.whole]
        fallen += [convoy.centre for convoy in stage.allies if convoy.phase is not LIVE]
        bosses = [e for e in stage.enemies if e.most_hits] if stage.level.goal == BOSS else []
        # Nobody is kept from a last pick-up.
        cheering = stage.over or (stage.tick > stage.ends_at - _CHEER_TICKS and not stage.power_up)
        if fallen and stage.outcome is not Outcome.UNFINISHED:
            rig.look_at(Spotlight(fallen[0][0], -fallen[0][1]))
        elif stage.outcome is Outcome.WON and bosses and (cheering or not stage.power_up):
            x, y = bosses[0].centre
            rig.look_at(Spotlight(x, -y, pitch=30, span=64, height=16))
            if cheering and stage.tick > stage.ends_at - _CHEER_TICKS // 2:
                self._celebrate(x, -y)
        elif stage.outcome is Outcome.WON and cheering:
            winners = [player for player in stage.players if player.team == stage.winner]
            x, y = (stage.bases_of(winners[0].team) or stage.allies or winners)[0].centre
            rig.look_at(Spotlight(x, -y, pitch=24, span=34, height=19))
            self._celebrate(x, -y)
        else:
            self._rockets = 0
            rig.look_at(None)

    def _celebrate(self, x: float, z: float) -> None:
        diorama, count = self._diorama, self._rockets
        if diorama.now >= self._next_rocket and count < _ROCKETS:
            self._next_rocket = diorama.now + _ROCKETS_APART * (1 + 2 * diorama.calm)
            self._rockets += 1
            colours = (*self._paints[: len(self._stage.players)], *_FESTIVE)
            at = (
                x + 42 * sin(count * 2.4 + 1),
                30 + 6 * cos(count * 1.7),
                z + 14 + 10 * cos(count),
            )
            diorama.play(bursts.firework(colours[count % len(colours)]), at)
