"""A stage, mirrored: state gives the picture, and events add the sparks."""

from collections.abc import Iterable, Sequence
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Base, Enemy, Player, Shell
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.ground.terrain import HIDES, Terrain
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY
from tanks3d.view.cameras.poses import Framing, Pose
from tanks3d.view.cameras.rig import CameraRig
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts, bursts
from tanks3d.view.effects.shell_sprite import FRIENDLY, HOSTILE, SHELL_HEIGHT, draw_shell
from tanks3d.view.entities.base import BaseEntity
from tanks3d.view.entities.pickup import PickupEntity
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.entities.tank_model import PLAYER_PAINT
from tanks3d.view.games.aiming import draw_aim
from tanks3d.view.games.director import Director
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.games.sequel import SequelView
from tanks3d.view.render.colours import ALARM, Colour
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP, Point
from tanks3d.view.terrain.ground_map import scorch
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
    Happening.POWER_UP_STOLEN: (bursts.THEFT, 0),
    Happening.SHIP_LOST: (bursts.STEEL_BROKEN, 0),
    Happening.EXTRA_LIFE: (bursts.GLITTER, 0),
}
_SHAKES: Final = {
    Happening.ENEMY_DESTROYED: 0.7,
    Happening.PLAYER_DESTROYED: 1.6,
    Happening.BASE_DESTROYED: 2.6,
}
_WALL_HITS: Final = (Happening.BRICK_HIT, Happening.STEEL_HIT)
_BURNING_TICKS: Final = 20
_ALARM_TICKS: Final = 120


def _above(place: tuple[int, int], height: float) -> Point:
    return place[0], height, -place[1]


class BattleView:
    def __init__(
        self,
        renderer: Renderer,
        stage: Stage,
        theme: Theme,
        paints: Sequence[Colour] = PLAYER_PAINT,
    ) -> None:
        """`paints` are by seat."""
        self.stage, self.paints = stage, paints
        # Starting from the level as drawn lets a stage that is under way show its scars.
        self.diorama = Diorama(renderer, pieces_of(Terrain(stage.level)), theme)
        self.tanks = {
            slot: TankEntity(self.diorama, stage, tank, paints)
            for slot, tank in stage.tanks.items()
        }
        self._pickup = PickupEntity(self.diorama, stage)
        self._bases = [BaseEntity(self.diorama) for _ in stage.bases]
        self._sequel = SequelView(self.diorama, stage, self.tanks, self._bases, paints)
        self.director = Director(self.diorama, stage, paints)
        self.show_to(())
        self.riders: list[int] = []
        """For each camera that rides with a tank, that tank's seat."""
        self._revision, self._fraction = -1, 1.0
        self._flown: dict[int, int] = {}
        """Ticks, by the shell's serial number."""
        self._burning: list[tuple[Event, int]] = []
        """Explosions that have left no mark yet, each with its tank's serial number."""
        self._serials = [player.serial for player in stage.players]
        self._alarms: dict[int, int] = {}
        """By the base's place in the list: the tick until which its wall counts as just hit."""

    def show_to(self, seats: Sequence[int]) -> None:
        """Those who look at this screen. With none it is for onlookers, who see every player."""
        players = self.stage.players
        self.watchers = [*seats] or [p.seat for p in players]
        self.watching_teams = {players[seat].team for seat in self.watchers}
        self.friends = set() if seats and len(self.watching_teams) > 1 else self.watching_teams
        """The teams that trees do not hide. Where rivals share the screen, there are none."""

    @property
    def alarmed(self) -> list[Base]:
        """Of the watchers' bases."""
        bases, tick = self.stage.bases, self.stage.tick
        struck = (bases[index] for index, until in self._alarms.items() if tick < until)
        return [base for base in struck if base.whole and base.team in self.watching_teams]

    def leap(self) -> None:
        """Call when the stage has been taken to quite another tick."""
        self.diorama.forget()
        self._sequel.forget()
        self._flown, self._alarms, self._burning = {}, {}, []
        for slot, tank in self.stage.tanks.items():
            self.tanks[slot].start_afresh(tank)

    def tick(self, events: Iterable[Event]) -> None:
        """Call after every step of the stage."""
        stage = self.stage
        for slot, tank in stage.tanks.items():
            self.tanks[slot].note_tick(tank)
        self._flown = {
            shell.serial: self._flown.get(shell.serial, -1) + 1 for shell in stage.shells
        }
        for event in events:
            self._show(event)
            self._sequel.show(event)
        self._scorch()
        if not stage.tick % 10:
            self._smoke()
            self._sequel.smoke()

    def _show(self, event: Event) -> None:
        diorama, what, at = self.diorama, event.what, (event.x, SHELL_HEIGHT, -event.y)
        unseen_shot = what is Happening.SHOT and not self.tanks[event.slot].seen
        if what is Happening.ARMOR_HIT and self.tanks[event.slot].is_boss:
            diorama.play(blasts.SOFT_HIT, at)
        elif what is Happening.SHOT and not unseen_shot and self.tanks[event.slot].firing:
            diorama.play(blasts.SALVO, at)
        elif what in _EFFECTS and not unseen_shot:
            effect, throw = _EFFECTS[what]
            diorama.play(effect, at, (throw * DX[event.facing], -throw * DY[event.facing]))
        if what in _SHAKES:
            diorama.shake(_SHAKES[what])
            tank = self.stage.tanks.get(event.slot)
            self._burning.append((event, tank.serial if tank else 0))
        if event.points:
            diorama.float_points(event.points, (event.x, 14, -event.y), 0.3 * (what in _SHAKES))
        if what is Happening.SHOT:
            self.tanks[event.slot].fire()
        elif what in (Happening.ENEMY_DESTROYED, Happening.PLAYER_DESTROYED):
            self.tanks[event.slot].blow_apart()
            self.director.note_kill(event)
        elif what is Happening.ARMOR_HIT:
            self.tanks[event.slot].struck_at = diorama.now
        elif what in _WALL_HITS:
            for index, (x, y) in enumerate(base.centre for base in self.stage.bases):
                if max(abs(event.x - x), abs(event.y - y)) <= 20:
                    self._alarms[index] = event.tick + _ALARM_TICKS
        elif what is Happening.WALL_BUILT:
            if any(base.shovel == self.stage.rules.shovel_beats for base in self.stage.bases):
                diorama.play(bursts.MASONRY, at)
        elif what is Happening.POWER_UP_TAKEN:
            freezes = "freeze" in self.stage.rules.power_ups[event.kind].effects
            for enemy in self._enemies_in_sight() * freezes:
                diorama.play(bursts.FREEZE, _above(enemy.centre, 2))

    def _scorch(self) -> None:
        """A little late, under the fireball, since a correction may yet bring the tank back."""
        while self._burning and self._burning[0][0].tick + _BURNING_TICKS <= self.stage.tick:
            event, serial = self._burning.pop(0)
            tank = self.stage.tanks.get(event.slot)
            spared = tank and tank.phase is LIVE and tank.serial == serial
            if not spared or event.what is not Happening.ENEMY_DESTROYED:
                self.diorama.terrain.stain(event.x, event.y, scorch(14, 0.55), 100)

    def _enemies_in_sight(self) -> list[Enemy]:
        return [e for e in self.stage.enemies if e.phase is LIVE and self.tanks[e.slot].seen]

    def _smoke(self) -> None:
        for base in self.stage.bases:
            if not base.whole:
                self.diorama.play(bursts.BURNING, (base.centre[0] + 4, 3, 3 - base.centre[1]))
        for enemy in self._enemies_in_sight():
            if enemy.hits * 2 <= self.stage.rules.enemies[enemy.kind].hits and not enemy.most_hits:
                self.diorama.play(bursts.SMOULDER, _above(enemy.centre, 9))

    def follow(self, fraction: float, seconds: float) -> None:
        """Call first in a frame, which is `fraction` of a tick after the latest one."""
        self._fraction = fraction
        for slot, tank in self.stage.tanks.items():
            ridden = isinstance(tank, Player) and tank.seat in self.riders
            can_hide = tank.team not in self.friends and not ridden
            self.tanks[slot].follow(tank, fraction, seconds, can_hide)

    def frame(self, rig: CameraRig, framing: Framing, seconds: float) -> Sequence[Pose]:
        """Where the rig wants the camera: with the people still in the game, if there are any."""
        players = self.stage.players
        serials = [player.serial for player in players]
        if serials != self._serials:
            self._serials = serials
            rig.ease()
        alive = [player for player in players if player.career.lives] or players[:1]
        followed = [player for player in alive if player.seat in self.watchers] or alive
        self.director.direct(rig)
        targets = [self.tanks[player.slot].target for player in followed]
        poses = rig.update(seconds, self.diorama.size, targets, framing)
        riding = rig.riding and not (rig.spotlight or rig.free)
        self.riders = [player.seat for player in followed] * riding
        return poses

    def is_hidden(self, shell: Shell) -> bool:
        """Whether it is wholly under trees."""
        at = self.stage.terrain.at
        return HIDES[at(shell.x - 1, shell.y - 1)] and HIDES[at(shell.x, shell.y)]

    def draw(self, seconds: float, poses: Sequence[Pose]) -> None:
        stage, diorama = self.stage, self.diorama
        diorama.aim(poses)
        if stage.terrain.revision != self._revision:
            self._revision = stage.terrain.revision
            diorama.terrain.show(pieces_of(stage.terrain))
        for entity, base in zip(self._bases, stage.bases, strict=True):
            owners = (self.paints[p.seat] for p in stage.players if p.team == base.team)
            entity.mirror(base, next(owners, ALARM), stage.has_rivals)
        cameras = {seat: 1 << view for view, seat in enumerate(self.riders)}
        for slot, tank in stage.tanks.items():
            self.tanks[slot].mirror(
                tank, cameras.get(tank.seat, 0) if isinstance(tank, Player) else 0
            )
        for seat, camera in cameras.items():
            draw_aim(diorama, stage, stage.players[seat], self.tanks, camera)
        self._draw_shells()
        self._sequel.draw(self._fraction, seconds)
        for base in self.alarmed:
            pulse, at = diorama.pulse(2.5), _above(base.centre, 7)
            diorama.sprites.add(
                Frame.RING, at, 34 + 6 * pulse, ALARM, 0.4 + 0.6 * pulse, LYING + ON_TOP
            )
        in_sight = (
            [tank.target[:2] for tank in self.tanks.values() if tank.seen] if stage.power_up else []
        )
        self._pickup.mirror(stage.power_up, in_sight, seconds)
        diorama.present(self.director.pace(seconds))

    def _draw_shells(self) -> None:
        for shell in self.stage.shells:
            hostile, hidden = shell.team not in self.watching_teams, self.is_hidden(shell)
            if (
                hidden and shell.team not in self.friends
            ):  # or a camera inside the wood would see where it came from
                continue
            flown = self._flown.get(shell.serial, 0)
            back, tail = min(1 - self._fraction, flown), min(flown, 5)
            x, z = shell.x - shell.dx * back, shell.dy * back - shell.y
            colour = HOSTILE if hostile else FRIENDLY
            draw_shell(self.diorama, x, z, (-shell.dx * tail, shell.dy * tail), colour, not hidden)
