"""The view of a battle: its state gives the picture, and its events add the sparks."""

from collections.abc import Iterable, Sequence
from typing import Final

from tanks3d.rules.battle.actors import Base, Player, Round, Shell
from tanks3d.rules.battle.darkness import Visibility
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.goals.table import terrain_of
from tanks3d.rules.battle.sight import is_shell_under_trees
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.flags import carries_a_flag
from tanks3d.view.cameras.poses import Framing, Pose
from tanks3d.view.cameras.rig import CameraRig
from tanks3d.view.diorama import NO_CAMERA, Diorama
from tanks3d.view.effects.shell_sprite import FRIENDLY, HOSTILE, draw_shell
from tanks3d.view.entities.base import BaseEntity
from tanks3d.view.entities.enemy_tank import EnemyTank
from tanks3d.view.entities.pickup import PickupEntity
from tanks3d.view.entities.player_tank import PlayerTank
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.entities.tank_model import PLAYER_PAINT
from tanks3d.view.games.aiming import draw_aim
from tanks3d.view.games.darkness import DarknessView
from tanks3d.view.games.director import Director
from tanks3d.view.games.escort import RoadView
from tanks3d.view.games.flags import FlagView
from tanks3d.view.games.hazards import HazardView
from tanks3d.view.games.kit.kit_view import KitView
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.games.preloading import preload
from tanks3d.view.games.reactions import Reactions
from tanks3d.view.games.smoke import add_smoke
from tanks3d.view.games.sudden_death import draw_sudden_death
from tanks3d.view.games.wrecks import Wrecks
from tanks3d.view.render.colours import ALARM, Colour
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.teams import team_colour
from tanks3d.view.themes import Theme

ALARM_HERTZ: Final = 2.5
_ALARM_TICKS: Final = 120
_ALARM_REACH: Final = 20
"""Pixels from a base's middle, each way. A wall that is hit within this is the base's own."""
_LONGEST_TAIL_TICKS: Final = 5


class BattleView:
    """Call `tick` after each step of the stage, and `follow`, `frame` and `draw` on each frame."""

    def __init__(
        self,
        renderer: Renderer,
        stage: Stage,
        theme: Theme,
        paints: Sequence[Colour] = PLAYER_PAINT,
    ) -> None:
        """`paints` are by seat."""
        self.stage = stage
        self.paints = paints
        # Starting from the level as drawn lets a stage that is under way show its scars.
        is_dark = stage.twist.sight > 0
        diorama = Diorama(renderer, pieces_of(terrain_of(stage.level)), theme, dark=is_dark)
        self.diorama = diorama
        if diorama.quality.per_pixel:
            preload(stage)
        self.darkness = DarknessView(diorama, stage) if is_dark else None

        self.tanks: dict[int, TankEntity] = {}
        """By slot."""
        self._player_tanks: dict[int, PlayerTank] = {}
        """The players' among those, by seat."""
        for slot, tank in stage.tanks.items():
            if isinstance(tank, Player):
                self._player_tanks[tank.seat] = PlayerTank(diorama, stage, tank, paints)
                self.tanks[slot] = self._player_tanks[tank.seat]
            else:
                self.tanks[slot] = EnemyTank(diorama, stage, tank)
        self._pickup = PickupEntity(diorama, stage)
        self._bases = [BaseEntity(diorama) for _ in stage.bases]
        self._hazards = HazardView(diorama, stage, self.tanks, paints)
        self._kits = KitView(diorama, stage, self._player_tanks)
        self._road = RoadView(diorama)
        self._flags = FlagView(diorama, stage, self.tanks, paints)
        self._wrecks = Wrecks(diorama, stage)
        self._reactions = Reactions(diorama, stage, self.tanks, self._bases)
        self.director = Director(diorama, stage, paints)

        self.show_to(())
        self.riders: list[int] = []
        """For each camera that rides with a tank, that tank's seat."""
        self._terrain_revision: int | None = None
        self._fraction = 1.0
        self._ticks_flown: dict[int, int] = {}
        """By the shell's serial number."""
        self._player_serials = [player.serial for player in stage.players]
        self._alarm_ends: dict[int, int] = {}
        """By the base's place in the list: the tick until which its wall counts as just hit."""

    def show_to(self, seats: Sequence[int]) -> None:
        """Say who looks at this screen. With nobody it is for onlookers, who see every player."""
        players = self.stage.players
        self.watchers = list(seats) or [player.seat for player in players]
        self.watching_teams = {players[seat].team for seat in self.watchers}
        rivals_share_it = bool(seats) and len(self.watching_teams) > 1
        self.friends = set() if rivals_share_it else self.watching_teams
        """The teams that trees do not hide."""

    @property
    def alarmed(self) -> list[Base]:
        """Those of the watchers' bases whose walls have just been hit."""
        stage = self.stage
        struck = [stage.bases[index] for index, end in self._alarm_ends.items() if stage.tick < end]
        return [base for base in struck if base.whole and base.team in self.watching_teams]

    def is_hidden(self, shell: Shell) -> bool:
        """Whether it is wholly under trees."""
        return is_shell_under_trees(self.stage, shell)

    def leap(self) -> None:
        """Call when the stage has been taken to quite another tick."""
        self.diorama.forget()
        self._hazards.forget()
        self._kits.forget()
        self._wrecks.forget()
        self._ticks_flown = {}
        self._alarm_ends = {}
        for slot, tank in self.stage.tanks.items():
            self.tanks[slot].start_afresh(tank)

    def tick(self, events: Iterable[Event]) -> None:
        stage = self.stage
        for slot, tank in stage.tanks.items():
            self.tanks[slot].note_tick(tank)
        before = self._ticks_flown
        self._ticks_flown = {
            shell.serial: before[shell.serial] + 1 if shell.serial in before else 0
            for shell in stage.shells
        }
        for event in events:
            self._reactions.note(event)
            self._hazards.note(event)
            self._kits.note(event)
            self._wrecks.note(event)
            self.director.note(event)
            self._note_alarm(event)
        self._wrecks.scorch_the_ground()
        add_smoke(self.diorama, stage, self.tanks)

    def _note_alarm(self, event: Event) -> None:
        if event.what in (Happening.BRICK_HIT, Happening.STEEL_HIT):
            for index, base in enumerate(self.stage.bases):
                x, y = base.centre
                if max(abs(event.x - x), abs(event.y - y)) <= _ALARM_REACH:
                    self._alarm_ends[index] = event.tick + _ALARM_TICKS

    def follow(self, fraction: float, seconds: float) -> None:
        """Move the tanks for a frame that is `fraction` of a tick after the latest one."""
        self._fraction = fraction
        stage = self.stage
        if self.darkness:
            visibility = Visibility(stage)
            for slot, tank in stage.tanks.items():
                self.tanks[slot].is_lit = visibility.shows(*tank.centre)
        always_shown = {
            player.slot
            for player in stage.players
            if player.seat in self.riders or carries_a_flag(stage, player.seat)
        }
        for slot, tank in stage.tanks.items():
            can_hide = tank.team not in self.friends and slot not in always_shown
            self.tanks[slot].follow(tank, fraction, seconds, can_hide)

    def frame(self, rig: CameraRig, framing: Framing, seconds: float) -> Sequence[Pose]:
        """Where the rig wants the cameras: with the watchers who are still in the game, if any."""
        players = self.stage.players
        serials = [player.serial for player in players]
        if serials != self._player_serials:  # somebody has a new tank, in another place
            self._player_serials = serials
            rig.ease()
        alive = [player for player in players if player.career.lives] or players[:1]
        followed = [player for player in alive if player.seat in self.watchers] or alive
        self.director.direct(rig)
        targets = [self.tanks[player.slot].target for player in followed]
        poses = rig.update(seconds, self.diorama.size, targets, framing)
        riding = rig.riding and not (rig.spotlight or rig.free)
        self.riders = [player.seat for player in followed] if riding else []
        return poses

    def draw(self, seconds: float, poses: Sequence[Pose]) -> None:
        stage = self.stage
        diorama = self.diorama
        diorama.aim(poses)
        if stage.terrain.revision != self._terrain_revision:
            self._terrain_revision = stage.terrain.revision
            diorama.terrain.show(pieces_of(stage.terrain))
        for entity, base in zip(self._bases, stage.bases, strict=True):
            paint = team_colour(stage, base.team, self.paints, otherwise=ALARM)
            entity.mirror(base, paint, contested=stage.has_rivals)
        if self.darkness:
            self.darkness.draw()
        self._draw_tanks()
        self._draw_shells()
        self._hazards.draw(self._fraction)
        self._kits.draw(self._fraction)
        if stage.sudden_death:
            draw_sudden_death(diorama)
        if stage.allies:
            self._road.mirror(stage)
        self._flags.draw(self.riders)
        self._wrecks.draw(seconds)
        self._draw_alarms()
        tanks_in_sight = (tank.target for tank in self.tanks.values() if tank.seen)
        self._pickup.mirror(stage.power_up, tanks_in_sight, seconds)
        diorama.present(self.director.pace(seconds))

    def _draw_tanks(self) -> None:
        stage = self.stage
        cameras = {seat: 1 << pane for pane, seat in enumerate(self.riders)}
        for seat, entity in self._player_tanks.items():
            entity.riding_camera = cameras.get(seat, NO_CAMERA)
        for slot, tank in stage.tanks.items():
            self.tanks[slot].mirror(tank)
        for seat, camera in cameras.items():
            draw_aim(self.diorama, stage, stage.players[seat], self.tanks, camera)

    def _draw_shells(self) -> None:
        for shell in self.stage.shells:
            hidden = self.is_hidden(shell)
            if hidden and shell.team not in self.friends:
                continue  # a camera inside the wood would see where it came from
            ticks_flown = self._ticks_flown.get(shell.serial, 0)
            ticks_behind = min(1 - self._fraction, ticks_flown)
            x = shell.x - shell.dx * ticks_behind
            y = shell.y - shell.dy * ticks_behind
            tail_ticks = min(ticks_flown, _LONGEST_TAIL_TICKS)
            tail = (-shell.dx * tail_ticks, shell.dy * tail_ticks)
            if shell.kind and shell.kind is not Round.MAIN:
                self._kits.ordnance.draw_shell(shell, x, -y, tail)
                continue
            colour = FRIENDLY if shell.team in self.watching_teams else HOSTILE
            draw_shell(self.diorama, x, -y, tail, colour, in_the_open=not hidden)

    def _draw_alarms(self) -> None:
        for base in self.alarmed:
            x, y = base.centre
            pulse = self.diorama.pulse(ALARM_HERTZ)
            size = 34 + 6 * pulse
            alpha = 0.4 + 0.6 * pulse
            self.diorama.sprites.add(Frame.RING, (x, 7, -y), size, ALARM, alpha, LYING + ON_TOP)
