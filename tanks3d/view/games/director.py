"""Staging a battle's opening, its boss, its last kill and its end. Only the picture changes."""

from collections.abc import Sequence
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Enemy
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.boss_phases import is_entering
from tanks3d.rules.battle.systems.flags import on_its_stand
from tanks3d.rules.game import Outcome
from tanks3d.view.cameras.moments import Spotlight
from tanks3d.view.cameras.poses import Target, smooth
from tanks3d.view.cameras.rig import CameraRig
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.games.fireworks import Fireworks
from tanks3d.view.render.colours import Colour

_SLOW_MOTION_SECONDS: Final = 0.9
_FULL_SPEED_SECONDS: Final = 0.12
"""The start of the slow motion, in which the last explosion may still swell at its usual speed."""
_RECOVERIES_A_SECOND: Final = 3
"""The slow motion wears off over its last third of a second."""
_SLOWED_BY: Final = 0.7
_CHEER_TICKS: Final = 100
_BOSS_CHEER_TICKS: Final = 25
"""How long before a won stage ends its fireworks begin. A boss must blow up first."""


class Director:
    def __init__(self, diorama: Diorama, stage: Stage, paints: Sequence[Colour]) -> None:
        self._diorama = diorama
        self._stage = stage
        self._paints = paints
        self._jolt_towards: Target | None = None
        self._slow_seconds_left = 0.0
        self._podium: Target | None = None
        """Where a victory is celebrated. It stays put, although a tank that it marks may drive."""
        self._fireworks: Fireworks | None = None

    def open(self, rig: CameraRig, team: int) -> None:
        """Sweep the camera up from this team's home."""
        rig.sweep_from(self._home_of(team))

    def note(self, event: Event) -> None:
        """A blow to a boss jolts the camera. The last enemy goes in slow motion, too."""
        stage = self._stage
        if event.what in (Happening.BOSS_PHASE, Happening.BOSS_STAGGERED):
            self._jolt_towards = Target(event.x, -event.y)
        if event.what is not Happening.ENEMY_DESTROYED or self._slow_seconds_left:
            return
        more_to_come = stage.enemies_sent < len(stage.roster)
        if more_to_come or any(enemy.holds_ground for enemy in stage.enemies):
            return
        self._jolt_towards = Target(event.x, -event.y)
        self._slow_seconds_left = _SLOW_MOTION_SECONDS
        self._diorama.play(bursts.GREATER_BLAST, (event.x, 7, -event.y))
        self._diorama.shake(1.8)

    def pace(self, seconds: float) -> float:
        """How much time passes for fire and smoke, which hang in the air after the last kill."""
        self._slow_seconds_left = max(self._slow_seconds_left - seconds, 0)
        if self._slow_seconds_left >= _SLOW_MOTION_SECONDS - _FULL_SPEED_SECONDS:
            return seconds
        slowness = smooth(_RECOVERIES_A_SECOND * self._slow_seconds_left)
        return seconds * (1 - _SLOWED_BY * slowness)

    def direct(self, rig: CameraRig) -> None:
        """Call on every frame. It points the camera at whatever has decided the stage."""
        if self._jolt_towards and not self._diorama.calm:
            rig.jolt(self._jolt_towards)
        self._jolt_towards = None
        stage = self._stage
        won = stage.outcome is Outcome.WON
        fallen = self._what_has_fallen()
        boss = self._boss_to_beat()
        entering = self.entering_boss
        if fallen and stage.outcome is not Outcome.UNFINISHED:
            rig.look_at(Spotlight(fallen.x, fallen.z))
        elif won and boss:
            rig.look_at(Spotlight(boss.x, boss.z, pitch=32, span=58, height=16))
            if stage.tick > stage.ends_at - _BOSS_CHEER_TICKS:
                self._celebrate(boss)
        elif won and self._is_time_to_cheer():
            podium = self._podium or self._home_of(stage.winner)
            self._podium = podium
            rig.look_at(Spotlight(podium.x, podium.z, pitch=24, span=34, height=17))
            self._celebrate(podium)
        elif entering and not self._diorama.calm:
            x, z, _ = _target_at(entering.centre)
            rig.look_at(Spotlight(x, z, pitch=26, span=46, height=4))
        else:
            rig.look_at(None)
            self._podium = None
            self._stop_celebrating()

    @property
    def entering_boss(self) -> Enemy | None:
        """The boss that is making its entrance. It has the first slot, since it comes first."""
        first = self._stage.enemies[0]
        return first if is_entering(first) else None

    def _stop_celebrating(self) -> None:
        if self._fireworks:
            self._fireworks.stop()
        self._fireworks = None

    def _celebrate(self, place: Target) -> None:
        if not self._fireworks:
            paints = self._paints[: len(self._stage.players)]
            self._fireworks = Fireworks(self._diorama, place, paints)

    def _is_time_to_cheer(self) -> bool:
        stage = self._stage
        if stage.over:
            return True
        if stage.power_up:  # the camera must not keep anybody from a last pick-up
            return False
        return stage.tick > stage.ends_at - _CHEER_TICKS

    def _what_has_fallen(self) -> Target | None:
        """The place of a base or a convoy that has been destroyed."""
        for base in self._stage.bases:
            if not base.whole:
                return _target_at(base.centre)
        for convoy in self._stage.allies:
            if convoy.phase is not LIVE:
                return _target_at(convoy.centre)
        return None

    def _boss_to_beat(self) -> Target | None:
        quarry = self._stage.goal.quarry(self._stage)
        return _target_at(quarry[0].centre) if quarry else None

    def _home_of(self, team: int | None) -> Target:
        """The place of its flag's stand, its eagle, the convoy, or else its first tank."""
        stage = self._stage
        if stage.flags and team:
            return _target_at(on_its_stand(stage, team).centre)
        members = [player for player in stage.players if player.team == team]
        player = members[0] if members else stage.players[0]
        candidates = stage.bases_of(player.team) or stage.allies or [player]
        return _target_at(candidates[0].centre)


def _target_at(pixel: tuple[int, int]) -> Target:
    x, y = pixel
    return Target(x, -y)
