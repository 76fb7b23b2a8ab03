"""A player's tank: its stars and upgrades, its shield, and the marks that say whose it is."""

from collections.abc import Sequence
from math import dist
from typing import Final

from tanks3d.rules.battle.actors import Career, Player, Tank
from tanks3d.rules.battle.sight import ALL_CORNERS
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.upgrades import fusions_of
from tanks3d.rules.buttons import DX, DY, UP
from tanks3d.view.diorama import EVERY_CAMERA, NO_CAMERA, Diorama, cameras_except
from tanks3d.view.effects import bursts
from tanks3d.view.entities.cover import has_wall_behind, is_behind_a_giant
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.entities.tank_model import ICY, draw_dizziness, player_model
from tanks3d.view.render.colours import WHITE, Colour
from tanks3d.view.render.models import model_or
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.teams import team_colour, team_ring

_CREST_RANGE: Final = 90
"""A camera that is nearer can read the number on the turret, and needs no badge."""
_IN_THE_HATCH: Final = 0.8
"""A camera whose `vault` is past this has all but arrived in the cockpit."""
_LAST_BEAT: Final = 1


def kit_models(stage: Stage, career: Career) -> list[str]:
    """The models of a player's starting tank, upgrades and fusions. Not all of those have one."""
    names = [f"tank_{career.tank}"]
    names += [f"upgrade_{name}" for name in career.upgrades]
    names += [f"fusion_{name}" for name in fusions_of(stage.rules, career.upgrades)]
    return [name for name in names if model_or(name, "")]


class PlayerTank(TankEntity):
    def __init__(
        self, diorama: Diorama, stage: Stage, player: Player, paints: Sequence[Colour]
    ) -> None:
        """`paints` are by seat."""
        super().__init__(diorama, stage, player)
        self._paints = paints
        self._own_paint = paints[player.seat]
        self.riding_camera = NO_CAMERA
        """The bit of the camera that rides with it. Its view sets that on every frame."""
        self._kit_shown: object = None
        """What the bolted-on models were last chosen by."""
        self._bolted_on: list[str] = []

    def _arrival_colour(self) -> Colour:
        return self._own_paint

    def _leave_tracks(self, tank: Tank) -> None:
        """On `high`, each mark comes with a puff of dust."""
        super()._leave_tracks(tank)
        if self._diorama.quality.lavish:
            x, y = tank.centre
            behind = tank.size / 2 + 1
            tail_x = x - behind * DX[tank.facing]
            tail_y = y - behind * DY[tank.facing]
            self._diorama.play(bursts.WAKE, (tail_x, 2, -tail_y))

    def _draw(self, tank: Tank) -> None:
        assert isinstance(tank, Player)
        diorama = self._diorama
        pose = diorama.poses[0]
        camera_inside = self.riding_camera if pose.vault > _IN_THE_HATCH else NO_CAMERA
        flash = 0.6 * diorama.pulse(3) if tank.stun else 0
        self._dress_in_action(player_model(tank.career.stars), self._own_paint, flash)
        self.rock(self._pitch.lean, self._roll.lean)
        self._carry_fittings(tank, camera_inside)
        self.reveal_to(self._cameras_that_would_lose_it(tank, camera_inside))
        if tank.shield:
            self._draw_shield(tank, camera_inside)
        if not pose.is_cinematic:
            self._draw_team_ring(tank)
            self._draw_badge(tank)
        if tank.stun:
            draw_dizziness(diorama, self.target.x, self.target.z)

    def _carry_fittings(self, player: Player, camera_inside: int) -> None:
        """A camera in the cockpit sees that, and nothing that would block its view."""
        self.carry("plating", player.career.plated or player.plates > 0)
        self._carry_kit(player.career, unseen=camera_inside)
        has_company = len(self._stage.players) > 1
        self.carry(f"crest{player.seat + 1}", has_company, unseen=camera_inside)
        self.carry("cockpit", camera_inside != NO_CAMERA, unseen=cameras_except(camera_inside))

    def _carry_kit(self, career: Career, unseen: int) -> None:
        """Bolt on a model for the starting tank, for each upgrade and for each fusion."""
        kit = career.tank, career.upgrades, unseen
        if kit == self._kit_shown:
            return
        self._kit_shown = kit
        for name in self._bolted_on:
            self.carry(name, wanted=False)
        self._bolted_on = kit_models(self._stage, career)
        for name in self._bolted_on:
            self.carry(name, wanted=True, unseen=unseen)

    def _cameras_that_would_lose_it(self, player: Player, camera_inside: int) -> int:
        """Those for which something stands in front of the tank."""
        stage = self._stage
        pose = self._diorama.poses[0]
        if pose.is_riding:
            covered = has_wall_behind(stage, player) or is_behind_a_giant(
                stage, player, player.facing
            )
            return self.riding_camera if covered and not camera_inside else NO_CAMERA
        covered = self.covered_corners > 0 or is_behind_a_giant(stage, player, UP)
        return EVERY_CAMERA if covered and not pose.is_cinematic else NO_CAMERA

    def _draw_shield(self, player: Player, camera_inside: int) -> None:
        """It blinks as it runs out."""
        diorama = self._diorama
        x, z, _ = self.target
        alpha = diorama.pulse(3) if player.shield == _LAST_BEAT else 0.9
        diorama.sprites.add(
            Frame.RING, (x, 0.5, z), size=25, colour=ICY, alpha=alpha, stance=LYING, glow=0.1
        )
        diorama.sprites.add(
            Frame.BUBBLE,
            (x, 6, z),
            size=23,
            colour=ICY,
            alpha=alpha,
            glow=0.1,
            turn=diorama.now * 2,
            unseen=camera_inside,
        )
        diorama.shine((x, 0, z), size=48, colour=ICY, strength=0.4 * alpha)

    def _draw_team_ring(self, player: Player) -> None:
        """Only where rivals play in teams, rather than each for themselves."""
        stage = self._stage
        if not stage.has_rivals:
            return
        teams = {each.team for each in stage.players}
        if len(teams) < len(stage.players):
            colour = team_colour(stage, player.team, self._paints, otherwise=self._own_paint)
            at = (self.target.x, 0.4, self.target.z)
            ring = team_ring(player.team)
            self._diorama.sprites.add(ring, at, size=27, colour=colour, stance=LYING, glow=0.2)

    def _draw_badge(self, player: Player) -> None:
        """The seat's number floats beside the tank, when several play."""
        diorama = self._diorama
        if len(self._stage.players) == 1:
            return
        if self.covered_corners == ALL_CORNERS and self._stage.has_rivals:
            return
        at = (self.target.x, 15, self.target.z)
        unseen = self.riding_camera
        for pane, pose in enumerate(diorama.poses):
            if dist(pose.eye, at) < _CREST_RANGE:
                unseen |= 1 << pane
        size = max(7, diorama.poses[0].span / 19)  # it stays readable on a large field
        digit = player.seat + 1  # which is also its frame
        add = diorama.sprites.add
        add(Frame.BADGE, at, size, self._own_paint, stance=ON_TOP, shift=9, unseen=unseen)
        add(digit, at, size * 0.85, WHITE, stance=ON_TOP, shift=9, unseen=unseen)
