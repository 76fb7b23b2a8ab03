"""The players' tanks: steering, ice, firing, dying and coming back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tanks3d.rules.battle import shells
from tanks3d.rules.battle.actors import ABSENT, APPEARING, EXPLODING, LIVE, Player, pace
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, STEER, TRIGGERS, UP, Command
from tanks3d.rules.level import ICE

if TYPE_CHECKING:
    from tanks3d.rules.battle.stage import Stage

_WINNING_DIRECTION: Final = tuple(
    next((way for way in (RIGHT, LEFT, DOWN, UP) if held & STEER[way]), None) for held in range(16)
)
_STEPS_BEFORE_TRYING_ELSEWHERE: Final = 90


def steer(stage: Stage, player: Player, command: Command) -> None:
    """A live player's step begins: read the direction buttons, turn and snap."""
    on_ice = stage.terrain.at(player.x + 8, player.y + 8) == ICE
    direction = _WINNING_DIRECTION[command & 15]
    if player.stun:
        player.stun -= 1
        direction = None
    if direction is None or (on_ice and player.slide >= stage.rules.slide_locked_from):
        player.driving = on_ice and player.slide > 0
        player.slide -= player.driving
    else:
        if on_ice and not player.slide:
            player.slide = stage.rules.slide_steps
            stage.report(Happening.SLIDE, player)
        quarter_turn = (direction ^ player.facing) & 1
        player.facing = direction
        if quarter_turn or _between_lanes(player):
            stage.traffic.snap(player)
        player.driving = True


def _between_lanes(player: Player) -> bool:
    """True only after a turn whose snap other tanks refused."""
    return (player.y if player.facing & 1 else player.x) & 7 != 0


def act(stage: Stage, player: Player, command: Command) -> None:
    """Take this tick's step, if it has one, and then fire."""
    if steps := player.pace[stage.tick & 7]:
        if player.phase is not LIVE:
            _wait(stage, player)
        elif player.driving and not _between_lanes(player):
            for _ in range(steps):
                stage.traffic.advance(player)
    if command & ~player.last_command & TRIGGERS and player.phase is LIVE:
        _fire(stage, player)
    player.last_command = command


def _fire(stage: Stage, player: Player) -> None:
    level = stage.rules.stars[player.career.stars]
    for gun in range(level.shells):
        if player.guns[gun] <= stage.tick:
            shell = shells.fire(stage, player, gun, level.shell_speed)
            shell.damage, shell.breaks_steel = level.damage, level.breaks_steel
            shell.fells_trees = level.fells_trees
            return


def _wait(stage: Stage, player: Player) -> None:
    if player.phase is not ABSENT:
        player.countdown -= 1
        if player.countdown:
            return
    if player.phase is APPEARING:
        player.phase, player.shield = LIVE, stage.rules.spawn_shield_beats
        return
    if player.phase is EXPLODING:
        player.phase = ABSENT
        player.career.lives -= 1
        stage.review()
    if player.career.lives:
        enter(stage, player)


def enter(stage: Stage, player: Player) -> None:
    """Start appearing. If its place stays taken, the player borrows the partner's."""
    places = stage.level.player_spawns
    choices = [places[player.slot]]
    if player.waited >= _STEPS_BEFORE_TRYING_ELSEWHERE:
        choices += places
    if any(stage.try_to_spawn(player, place, UP) for place in choices):
        player.stun = player.slide = player.shield = player.waited = 0
        player.driving = False
        player.pace = pace(stage.rules.stars[player.career.stars].speed)
    else:
        player.waited += 1
