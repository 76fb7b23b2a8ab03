"""Staging a battle's opening, last kill and end. Only the picture changes, never the rules."""

from collections.abc import Sequence
from math import cos, sin
from typing import Final

from tanks3d.rules.battle.actors import LIVE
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
_ROCKETS_APART: Final = 0.22
_ROCKETS: Final = 22
_FESTIVE: Final = (rgb("#ff5a6e"), rgb("#6fe0ff"), rgb("#a6ff6a"))


class Director:
    def __init__(self, diorama: Diorama, stage: Stage, paints: Sequence[Colour]) -> None:
        self._diorama, self._stage, self._paints = diorama, stage, paints
        self._last_kill: Target | None = None
        self._podium: Target | None = None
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

    def _home_of(self, team: int | None) -> Target:
        """Its eagle, or else its convoy, or else its first tank."""
        stage = self._stage
        player = next((each for each in stage.players if each.team == team), stage.players[0])
        x, y = (stage.bases_of(player.team) or stage.allies or [player])[0].centre
        return Target(x, -y)

    def open(self, rig: CameraRig, team: int) -> None:
        rig.sweep_from(self._home_of(team))

    def direct(self, rig: CameraRig) -> None:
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
        elif stage.outcome is Outcome.WON and bosses:
            x, y = bosses[0].centre
            rig.look_at(Spotlight(x, -y, pitch=32, span=58, height=16))
            if stage.tick > stage.ends_at - _CHEER_TICKS // 4:
                self._celebrate(x, -y)
        elif stage.outcome is Outcome.WON and cheering:
            podium = self._podium = self._podium or self._home_of(stage.winner)
            rig.look_at(Spotlight(podium.x, podium.z, pitch=24, span=34, height=17))
            self._celebrate(podium.x, podium.z)
        else:
            self._rockets, self._podium = 0, None
            rig.look_at(None)

    def _celebrate(self, x: float, z: float) -> None:
        diorama, count = self._diorama, self._rockets
        if diorama.now >= self._next_rocket and count < _ROCKETS:
            self._next_rocket = diorama.now + _ROCKETS_APART * (1 + 2 * diorama.calm)
            self._rockets += 1
            colours = (*self._paints[: len(self._stage.players)], *_FESTIVE)
            side = (36 + 12 * sin(count * 2.4)) * (-1) ** count  # the banner has the middle
            at = (x + side, 25 + 6 * cos(count * 1.7), z + 16 + 10 * cos(count))
            diorama.play(bursts.firework(colours[count % len(colours)]), at)
