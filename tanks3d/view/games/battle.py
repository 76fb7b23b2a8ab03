"""A stage, mirrored: state gives the picture, and events add the sparks."""

from collections.abc import Collection, Iterable, Sequence
from typing import Final

from tanks3d.rules.battle.actors import FIRST_ENEMY_SLOT, LIVE, Shell
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.terrain import Terrain
from tanks3d.rules.buttons import DX, DY
from tanks3d.view.cameras.poses import Framing, Pose
from tanks3d.view.cameras.rig import RIDING, CameraRig, Target
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.effects.shell_sprite import FRIENDLY, HOSTILE, SHELL_HEIGHT, draw_shell
from tanks3d.view.entities.pickup import PickupView
from tanks3d.view.entities.tank import TankView
from tanks3d.view.render.colours import ALARM
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.terrain.chunks import pieces_of
from tanks3d.view.terrain.light_map import scorch
from tanks3d.view.themes import Theme

_EFFECTS: Final = {
    # the effect, and how far it is thrown the way the shell flew
    Happening.SHOT: (bursts.MUZZLE, 4),
    Happening.BRICK_HIT: (bursts.BRICK_HIT, -4),
    Happening.STEEL_HIT: (bursts.STEEL_HIT, -4),
    Happening.STEEL_BROKEN: (bursts.STEEL_BROKEN, -2),
    Happening.TREE_FELLED: (bursts.LEAVES, 4),
    Happening.EDGE_HIT: (bursts.EDGE_HIT, -2),
    Happening.SHELLS_CANCELLED: (bursts.STEEL_HIT, 0),
    Happening.SHIELD_HIT: (bursts.SHIELD_HIT, -2),
    Happening.ARMOR_HIT: (bursts.ARMOR_HIT, 0),
    Happening.STUNNED: (bursts.STEEL_HIT, 0),
    Happening.ENEMY_DESTROYED: (bursts.EXPLOSION, 0),
    Happening.PLAYER_DESTROYED: (bursts.GREAT_EXPLOSION, 0),
    Happening.BASE_DESTROYED: (bursts.GREAT_EXPLOSION, 0),
    Happening.SLIDE: (bursts.ICE_SPRAY, -8),
    Happening.POWER_UP_DROPPED: (bursts.GLITTER, 0),
    Happening.POWER_UP_TAKEN: (bursts.GLITTER, 0),
    Happening.EXTRA_LIFE: (bursts.GLITTER, 0),
}
_SHAKES: Final = {
    Happening.ENEMY_DESTROYED: 0.7,
    Happening.PLAYER_DESTROYED: 1.6,
    Happening.BASE_DESTROYED: 2.6,
}
_WALL_HITS: Final = (Happening.BRICK_HIT, Happening.STEEL_HIT)
_ALARM_TICKS: Final = 120


class BattleView:
    def __init__(self, renderer: Renderer, stage: Stage, theme: Theme) -> None:
        self.stage = stage
        # Starting from the level as drawn lets a stage that is under way show its scars.
        self.diorama = Diorama(renderer, pieces_of(Terrain(stage.level)), theme)
        self.tanks = {
            slot: TankView(self.diorama, stage, tank) for slot, tank in stage.tanks.items()
        }
        self._pickup = PickupView(self.diorama)
        self._base = Target(stage.base_position[0] + 8, -stage.base_position[1] - 8)
        self._eagle, self._wreck = self.diorama.prop("base"), self.diorama.prop("wreck")
        for entity in (self._eagle, self._wreck):
            entity.set_pos_hpr(self._base.x, 0, self._base.z, 180, 0, 0)
        self._revision = -1
        self._flown: dict[Shell, int] = {}
        self._serials = [player.serial for player in stage.players]
        self.alarm_until = -1

    @property
    def alarmed(self) -> bool:
        """Whether the wall around the base has just been hit."""
        return self.stage.tick < self.alarm_until and self.stage.base_whole

    def tick(self, events: Iterable[Event]) -> None:
        """Call after every step of the stage."""
        stage = self.stage
        for tank in self.tanks.values():
            tank.tick()
        self._flown = {shell: self._flown.get(shell, -1) + 1 for shell in stage.shells}
        for event in events:
            self._show(event)
        if not stage.tick % 10:
            self._smoke()

    def _show(self, event: Event) -> None:
        diorama, what, at = self.diorama, event.what, (event.x, SHELL_HEIGHT, -event.y)
        if what in _EFFECTS:
            effect, throw = _EFFECTS[what]
            diorama.play(effect, at, (throw * DX[event.facing], -throw * DY[event.facing]))
        if what in _SHAKES:
            diorama.shake(_SHAKES[what])
            diorama.terrain.stain(event.x, event.y, scorch(14, 0.55), 100)
        if event.points:
            diorama.float_points(event.points, (event.x, 14, -event.y), 0.3 * (what in _SHAKES))
        if what is Happening.SHOT:
            self.tanks[event.slot].fired_at = diorama.now
        elif what is Happening.ARMOR_HIT:
            self.tanks[event.slot].struck_at = diorama.now
        elif what in _WALL_HITS:
            if max(abs(event.x - self._base.x), abs(event.y + self._base.z)) <= 20:
                self.alarm_until = self.stage.tick + _ALARM_TICKS
        elif what is Happening.WALL_BUILT and self.stage.shovel == self.stage.rules.shovel_beats:
            diorama.play(bursts.MASONRY, at)
        elif what is Happening.POWER_UP_TAKEN and event.kind == "clock":
            for enemy in self.stage.enemies:
                if enemy.phase is LIVE and self.tanks[enemy.slot].cover < 4:
                    diorama.play(bursts.FREEZE, (enemy.x + 8, 2, -enemy.y - 8))

    def _smoke(self) -> None:
        if not self.stage.base_whole:
            self.diorama.play(bursts.BURNING, (self._base.x, 5, self._base.z))
        for enemy in self.stage.enemies:
            badly_hit = enemy.hits * 2 <= self.stage.rules.enemies[enemy.kind].hits
            if enemy.phase is LIVE and badly_hit and self.tanks[enemy.slot].cover < 4:
                self.diorama.play(bursts.SMOULDER, (enemy.x + 8, 9, -enemy.y - 8))

    def frame(
        self, rig: CameraRig, framing: Framing, seconds: float, bots: Collection[int]
    ) -> Sequence[Pose]:
        """Where the rig wants the camera: with the people still in the game, if there are any."""
        players = self.stage.players
        serials = [player.serial for player in players]
        if serials != self._serials:
            self._serials = serials
            rig.ease()
        rig.look_at(None if self.stage.base_whole or self.stage.endless else self._base)
        alive = [player for player in players if player.career.lives] or players[:1]
        followed = [player for player in alive if player.slot not in bots] or alive
        targets = [self.tanks[player.slot].target for player in followed]
        return rig.update(seconds, self.diorama.size, targets, framing)

    def draw(self, fraction: float, seconds: float, camera: str = "top") -> None:
        """Place everything as it is `fraction` of a tick after the latest one."""
        stage, diorama = self.stage, self.diorama
        if stage.terrain.revision != self._revision:
            self._revision = stage.terrain.revision
            diorama.terrain.show(pieces_of(stage.terrain))
            (self._eagle if stage.base_whole else self._wreck).show()
            (self._wreck if stage.base_whole else self._eagle).hide()
        for tank in self.tanks.values():
            tank.draw(fraction, seconds, camera)
        for shell in stage.shells:
            flown = self._flown.get(shell, 0)
            back, tail = min(1 - fraction, flown), min(flown, 5)
            x, z = shell.x - shell.dx * back, shell.dy * back - shell.y
            colour = FRIENDLY if shell.slot < FIRST_ENEMY_SLOT else HOSTILE
            draw_shell(
                diorama.sprites, x, z, (-shell.dx * tail, shell.dy * tail), colour, camera in RIDING
            )
        if self.alarmed:
            pulse, at = diorama.pulse(2.5), (self._base.x, 7, self._base.z)
            diorama.sprites.add(
                Frame.RING, at, 34 + 6 * pulse, ALARM, 0.4 + 0.6 * pulse, LYING + ON_TOP
            )

    def present(self, seconds: float, poses: Sequence[Pose]) -> None:
        self._pickup.draw(self.stage.power_up, poses[0])
        self.diorama.present(seconds, poses)
