"""What a battle sounds like."""

from collections.abc import Iterable
from math import hypot
from typing import Final

from tanks3d.rules.battle.actors import ARMY, LIVE
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.level import ICE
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
}
_BACKGROUND: Final = (Happening.SHOT, Happening.BRICK_HIT, Happening.STEEL_HIT, Happening.EDGE_HIT)
"""When an enemy causes these they are quiet, so that the player's own stand out."""
_EARSHOT: Final = 260


class BattleSounds:
    def __init__(self, mixer: Mixer, view: BattleView) -> None:
        self._mixer, self._view = mixer, view
        self._was_alarmed = False

    def tick(self, events: Iterable[Event]) -> None:
        view = self._view
        for event in events:
            if name := _SOUNDS.get(event.what):
                quiet = event.what in _BACKGROUND and view.stage.tanks[event.slot].team == ARMY
                pan, nearness = self._place(event)
                self._mixer.play(name, pan, nearness * (0.35 if quiet else 1))
        if view.alarmed and not self._was_alarmed:
            self._mixer.play("alarm")
        self._was_alarmed = bool(view.alarmed)
        self._mixer.engine(self._engine())

    def _place(self, event: Event) -> tuple[float, float]:
        """Left or right as the camera sees it, and fainter when far out of the picture."""
        if not self._view.diorama.poses:
            return 0.0, 1.0
        pose = self._view.diorama.poses[0]
        right, x, z = pose.axes()[0], event.x - pose.x, -event.y - pose.z
        pan = (x * right[0] + z * right[2]) / max(pose.span, 60)
        return pan, min(_EARSHOT / max(hypot(x, z), 1), 1)

    def _engine(self) -> str | None:
        stage = self._view.stage
        live = [player for player in stage.players if player.phase is LIVE]
        moving = [player for player in live if self._view.tanks[player.slot].moving]
        if not live or stage.lost:
            return None
        if any(stage.terrain.at(*player.centre) == ICE for player in moving):
            return "engine_ice"
        return "engine_moving" if moving else "engine_idle"
