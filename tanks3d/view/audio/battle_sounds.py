"""What a battle sounds like."""

from collections.abc import Iterable
from math import hypot
from typing import Final

from tanks3d.match.clock import seconds_left
from tanks3d.rules.battle.actors import ARMY, LIVE, Peril
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.ground.terrain import SLIPPERY
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.games.battle import BattleView

_SOUNDS: Final = {
    Happening.SHOT: "shot",
    Happening.BRICK_HIT: "brick",
    Happening.STEEL_HIT: "steel",
    Happening.STEEL_BROKEN: "armor",
    Happening.TREE_FELLED: "timber",
    Happening.EDGE_HIT: "edge",
    Happening.SHELLS_CANCELLED: "cancel",
    Happening.SHIELD_HIT: "shield",
    Happening.ARMOR_HIT: "armor",
    Happening.STUNNED: "stun",
    Happening.ENEMY_DESTROYED: "explosion",
    Happening.PLAYER_DESTROYED: "player_explosion",
    Happening.BASE_DESTROYED: "base_explosion",
    Happening.POWER_UP_DROPPED: "power_up_dropped",
    Happening.POWER_UP_TAKEN: "power_up_taken",
    Happening.POWER_UP_STOLEN: "stolen",
    Happening.SHIP_LOST: "splash",
    Happening.EXTRA_LIFE: "extra_life",
    Happening.WALL_BUILT: "wall",
    Happening.BASE_HIT: "mine_blast",
    Happening.DEFLECTED: "deflect",
    Happening.WIND_UP: "boss_warning",
    Happening.CRASHED: "crash",
    Happening.CHILLED: "shield",
    Happening.BOSS_ARRIVED: "boss_arrives",
    Happening.BOSS_PHASE: "boss_phase",
    Happening.BOSS_DESTROYED: "boss_defeated",
    Happening.REPAIRED: "repair",
    Happening.LIFE_SHARED: "extra_life",
    Happening.SUDDEN_DEATH: "sudden_death",
}
_BY_KIND: Final[dict[tuple[Happening, str], tuple[str, float]]] = {
    # the sound, and its volume
    (Happening.HAZARD_LAID, Peril.MINE): ("mine_laid", 0.6),
    (Happening.HAZARD_LAID, Peril.BOMB): ("mortar_launch", 0.8),
    (Happening.HAZARD_STRUCK, Peril.MINE): ("mine_blast", 1),
    (Happening.HAZARD_STRUCK, Peril.BOMB): ("mortar_blast", 0.85),
    (Happening.HAZARD_STRUCK, Peril.BEAM): ("beam", 1),
    (Happening.HAZARD_STRUCK, Peril.SPLASH): ("mine_blast", 0.25),
    (Happening.WIND_UP, "mortar"): ("boss_warning", 0.3),
}
_EVERYWHERE: Final = (Happening.BOSS_ARRIVED, Happening.SUDDEN_DEATH)
_WHISTLE_TICKS: Final = 56
_COUNTED_SECONDS: Final = 5
_BACKGROUND: Final = (Happening.SHOT, Happening.BRICK_HIT, Happening.STEEL_HIT, Happening.EDGE_HIT)
"""When an enemy causes these they are quiet, so that the player's own stand out."""
_EARSHOT: Final = 260


class BattleSounds:
    def __init__(self, mixer: Mixer, view: BattleView) -> None:
        self._mixer, self._view = mixer, view
        self._was_alarmed, self._seconds_left = False, 0

    def tick(self, events: Iterable[Event]) -> None:
        view = self._view
        for event in events:
            name, volume = _BY_KIND.get((event.what, event.kind), (_SOUNDS.get(event.what), 1))
            if name and event.what in _EVERYWHERE:
                self._mixer.play(name)
            elif name:
                quiet = event.what in _BACKGROUND and view.stage.tanks[event.slot].team == ARMY
                self._play_at(name, event.x, event.y, 0.35 if quiet else volume)
        for hazard in view.stage.hazards:
            whistles_at = max(hazard.due - _WHISTLE_TICKS, hazard.laid_at + 1)
            if hazard.kind is Peril.BOMB and view.stage.tick == whistles_at:
                self._play_at("mortar_whistle", *hazard.centre, 0.7)
        if view.alarmed and not self._was_alarmed:
            self._mixer.play("alarm")
        self._was_alarmed = bool(view.alarmed)
        self._mixer.engine(self._engine())

    def count_down(self, ticks: int) -> None:
        """Call on every tick with those left on the clock. Each of its last seconds is heard."""
        seconds = seconds_left(ticks)
        if 0 < seconds <= _COUNTED_SECONDS and seconds < self._seconds_left:
            self._mixer.play("countdown")
        self._seconds_left = seconds

    def _play_at(self, name: str, x: int, y: int, volume: float) -> None:
        """Left or right as the camera sees it, and fainter when far out of the picture."""
        pan = 0.0
        for pose in self._view.diorama.poses[:1]:
            right, east, north = pose.axes()[0], x - pose.x, -y - pose.z
            pan = (east * right[0] + north * right[2]) / max(pose.span, 60)
            volume *= min(_EARSHOT / max(hypot(east, north), 1), 1)
        self._mixer.play(name, pan, volume)

    def _engine(self) -> str | None:
        stage = self._view.stage
        live = [player for player in stage.players if player.phase is LIVE]
        moving = [player for player in live if self._view.tanks[player.slot].moving]
        if not live or stage.lost:
            return None
        if any(SLIPPERY[stage.terrain.at(*player.centre)] for player in moving):
            return "engine_ice"
        return "engine_moving" if moving else "engine_idle"
