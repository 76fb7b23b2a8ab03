"""What a battle sounds like."""

from collections.abc import Iterable
from math import hypot
from typing import Final

from tanks3d.match.clock import seconds_left
from tanks3d.rules.battle.actors import ARMY, LIVE, Enemy, Peril, Round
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
    Happening.BARREL_HIT: "barrel_hit",
    Happening.REFLECTED: "reflect",
    Happening.WIND_UP: "boss_warning",
    Happening.CRASHED: "crash",
    Happening.CHILLED: "shield",
    Happening.CONCUSSED: "shield",
    Happening.BOSS_ARRIVED: "boss_arrives",
    Happening.BOSS_PHASE: "boss_phase",
    Happening.BOSS_SHUT: "shield",
    Happening.BOSS_STAGGERED: "stun",
    Happening.GROUND_CHANGED: "wall",
    Happening.BOSS_DESTROYED: "boss_defeated",
    Happening.REPAIRED: "repair",
    Happening.LIFE_SHARED: "extra_life",
    Happening.SUDDEN_DEATH: "sudden_death",
    Happening.FLAG_TAKEN: "flag_taken",
    Happening.FLAG_DROPPED: "flag_dropped",
    Happening.FLAG_RETURNED: "flag_returned",
    Happening.FLAG_CAPTURED: "flag_captured",
}
_SOUNDS_BY_KIND: Final[dict[tuple[Happening, str], tuple[str, float]]] = {
    # What happened and to which kind of thing: the sound, and its volume.
    (Happening.HAZARD_LAID, Peril.MINE): ("mine_laid", 0.6),
    (Happening.HAZARD_LAID, Peril.BOMB): ("mortar_launch", 0.8),
    (Happening.HAZARD_STRUCK, Peril.MINE): ("mine_blast", 1),
    (Happening.HAZARD_STRUCK, Peril.BOMB): ("mortar_blast", 0.85),
    (Happening.HAZARD_STRUCK, Peril.BEAM): ("beam", 1),
    (Happening.HAZARD_STRUCK, Peril.SPLASH): ("mine_blast", 0.25),
    (Happening.HAZARD_STRUCK, Peril.BARREL): ("barrel_blast", 0.8),
    (Happening.HAZARD_STRUCK, Peril.TREMOR): ("crash", 0.8),
    (Happening.HAZARD_LAID, Peril.ARC): ("arc", 1),
    (Happening.HAZARD_LAID, Peril.BOLT): ("tempest", 1),
    (Happening.HAZARD_LAID, Peril.LOB): ("mortar_launch", 0.4),
    (Happening.HAZARD_LAID, Peril.METEOR): ("meteor", 0.7),
    (Happening.HAZARD_STRUCK, Peril.LOB): ("mine_blast", 0.5),
    (Happening.HAZARD_STRUCK, Peril.METEOR): ("mortar_blast", 0.5),
    (Happening.HAZARD_STRUCK, Peril.RAIL): ("railgun", 1),
    (Happening.HAZARD_STRUCK, Peril.FLAME): ("dragon", 1),
    (Happening.HAZARD_STRUCK, Peril.QUAKE): ("juggernaut", 1),
    (Happening.KIT_FIRED, Round.ICICLE): ("blizzard", 1),
    (Happening.KIT_FIRED, Round.DRONE): ("drone", 1),
    (Happening.KIT_FIRED, Round.HORNET): ("hornets", 1),
    (Happening.KIT_FIRED, Round.REFLECTED): ("halo", 1),
    (Happening.WIND_UP, "mortar"): ("boss_warning", 0.3),
}
_HEARD_EVERYWHERE: Final = (
    Happening.BOSS_ARRIVED,
    Happening.BOSS_PHASE,
    Happening.SUDDEN_DEATH,
    Happening.FLAG_TAKEN,
    Happening.FLAG_DROPPED,
    Happening.FLAG_RETURNED,
    Happening.FLAG_CAPTURED,
)
_BACKGROUND: Final = (Happening.SHOT, Happening.BRICK_HIT, Happening.STEEL_HIT, Happening.EDGE_HIT)
"""When an enemy causes these they are quiet, so that the player's own stand out."""
_BACKGROUND_VOLUME: Final = 0.35
_WHISTLE_TICKS: Final = 56
"""A bomb whistles for this long before it lands."""
_WHISTLE_VOLUME: Final = 0.7
_COUNTED_SECONDS: Final = 5
_EARSHOT: Final = 260
"""Game pixels from the middle of the picture, beyond which a sound grows fainter."""
_NEAREST_FULL_PAN: Final = 60
"""Game pixels. However close the camera is, a sound nearer than this is heard in both ears."""


class BattleSounds:
    """Plays a battle's events, its alarm and the players' engines."""

    def __init__(self, mixer: Mixer, view: BattleView) -> None:
        self._mixer = mixer
        self._view = view
        self._was_alarmed = False
        self._seconds_left = 0
        mixer.speakers.preload(_SOUNDS.values())

    def tick(self, events: Iterable[Event]) -> None:
        """Call after every step of the stage."""
        for event in events:
            self._play_event(event)
        self._whistle()
        alarmed = bool(self._view.alarmed)
        if alarmed and not self._was_alarmed:
            self._mixer.play("alarm")
        self._was_alarmed = alarmed
        self._mixer.engine(self._engine())

    def count_down(self, ticks: int) -> None:
        """Sound each of a clock's last seconds. Call on every tick, with the ticks that it has."""
        seconds = seconds_left(ticks)
        if 0 < seconds <= _COUNTED_SECONDS and seconds < self._seconds_left:
            self._mixer.play("countdown")
        self._seconds_left = seconds

    def _play_event(self, event: Event) -> None:
        if (event.what, event.kind) in _SOUNDS_BY_KIND:
            name, volume = _SOUNDS_BY_KIND[event.what, event.kind]
            self._play_at(name, event.x, event.y, volume)
        elif event.what in _HEARD_EVERYWHERE:
            self._mixer.play(_SOUNDS[event.what])
        elif event.what in _BACKGROUND and self._view.stage.tanks[event.slot].team == ARMY:
            self._play_at(self._enemys_sound(event), event.x, event.y, _BACKGROUND_VOLUME)
        elif event.what in _SOUNDS:
            self._play_at(_SOUNDS[event.what], event.x, event.y)

    def _enemys_sound(self, event: Event) -> str:
        stage = self._view.stage
        tank = stage.tanks[event.slot]
        if event.what is Happening.SHOT and isinstance(tank, Enemy):
            return stage.rules.enemies[tank.kind].shot_sound
        return _SOUNDS[event.what]

    def _whistle(self) -> None:
        stage = self._view.stage
        for hazard in stage.hazards:
            whistles_at = max(hazard.due - _WHISTLE_TICKS, hazard.laid_at + 1)
            if hazard.kind is Peril.BOMB and stage.tick == whistles_at:
                self._play_at("mortar_whistle", *hazard.centre, _WHISTLE_VOLUME)

    def _play_at(self, name: str, x: int, y: int, volume: float = 1) -> None:
        """Play it left or right as the first camera sees that pixel, and fainter from afar."""
        pan = 0.0
        poses = self._view.diorama.poses
        if poses:
            pose = poses[0]
            east = x - pose.x
            north = -y - pose.z
            to_the_right, _, _ = pose.along_axes((east, 0, north))
            pan = to_the_right / max(pose.span, _NEAREST_FULL_PAN)
            volume *= _EARSHOT / max(hypot(east, north), _EARSHOT)
        self._mixer.play(name, pan, volume)

    def _engine(self) -> str | None:
        """The one sound that stands for all the players' engines."""
        stage = self._view.stage
        live = [player for player in stage.players if player.phase is LIVE]
        if not live or stage.lost:
            return None
        moving = [player for player in live if self._view.tanks[player.slot].moving]
        if any(SLIPPERY[stage.terrain.at(*player.centre)] for player in moving):
            return "engine_ice"
        return "engine_moving" if moving else "engine_idle"
