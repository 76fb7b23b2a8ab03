"""The players' tanks: steering, ice, firing, dying and coming back."""

from typing import Final

from tanks3d.rules.battle import shells
from tanks3d.rules.battle.actors import ABSENT, APPEARING, EXPLODING, LIVE, Player, pace
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, STEER, TRIGGERS, UP, Command
from tanks3d.rules.level import HALF_TILE, ICE

_WINNING_DIRECTION: Final = tuple(
    next((way for way in (RIGHT, LEFT, DOWN, UP) if held & STEER[way]), None) for held in range(16)
)
_STEPS_BEFORE_TRYING_ELSEWHERE: Final = 90


def steer(world: World, player: Player, command: Command) -> None:
    """A live player's step begins: read the direction buttons, turn and snap."""
    on_ice = world.terrain.at(player.x + HALF_TILE, player.y + HALF_TILE) == ICE
    direction = _WINNING_DIRECTION[command & 15]
    if player.stun:
        player.stun -= 1
        direction = None
    if direction is None or (on_ice and player.slide >= world.rules.slide_locked_from):
        player.driving = on_ice and player.slide > 0
        player.slide -= player.driving
    else:
        if on_ice and not player.slide:
            player.slide = world.rules.slide_steps
            world.report(Happening.SLIDE, player)
        quarter_turn = (direction ^ player.facing) & 1
        player.facing = direction
        if quarter_turn or _between_lanes(player):
            world.traffic.snap(player)
        player.driving = True


def _between_lanes(player: Player) -> bool:
    """True only after a turn whose snap other tanks refused."""
    return (player.y if player.facing & 1 else player.x) & 7 != 0


def act(world: World, player: Player, command: Command) -> None:
    """Take this tick's step, if it has one, and then fire."""
    if steps := player.pace[world.tick & 7]:
        if player.floats and not player.career.ship:  # it may leave the water that it is in
            player.floats = world.terrain.is_wet(player.x, player.y)
        if player.phase is not LIVE:
            _wait(world, player)
        elif player.driving and not _between_lanes(player):
            for _ in range(steps):
                world.traffic.advance(player)
    if command & ~player.last_command & TRIGGERS and player.phase is LIVE:
        _fire(world, player)
    player.last_command = command


def cuts_trees(world: World, player: Player) -> bool:
    return 0 < world.rules.stars_to_cut_trees <= player.career.stars_collected


def _fire(world: World, player: Player) -> None:
    level = world.rules.stars[player.career.stars]
    for gun in range(level.shells):
        if player.guns[gun] <= world.tick:
            shell = shells.fire(world, player, gun, level.shell_speed)
            shell.damage, shell.breaks_steel = level.damage, level.breaks_steel
            shell.fells_trees = level.fells_trees or cuts_trees(world, player)
            return


def _wait(world: World, player: Player) -> None:
    if player.phase is not ABSENT:
        player.countdown -= 1
        if player.countdown:
            return
    if player.phase is APPEARING:
        player.phase, player.shield = LIVE, world.rules.spawn_shield_beats
        return
    if player.phase is EXPLODING:
        player.phase = ABSENT
        player.career.lives -= 1
        world.review()
    if player.career.lives:
        enter(world, player)


def enter(world: World, player: Player) -> None:
    """Start appearing. If its place stays taken, the player borrows a partner's."""
    choices = [world.places[player.seat]]
    if player.waited >= _STEPS_BEFORE_TRYING_ELSEWHERE:
        rivals = {other.seat for other in world.players if other.team != player.team}
        choices += [place for seat, place in enumerate(world.places) if seat not in rivals]
    if any(world.try_to_spawn(player, place, UP) for place in choices):
        player.stun = player.slide = player.shield = player.waited = 0
        player.driving, player.floats = False, player.career.ship
        player.pace = pace(world.rules.stars[player.career.stars].speed)
    else:
        player.waited += 1


def reward_most_kills(world: World) -> None:
    kills = [sum(player.tally.kills.values()) for player in world.players]
    best = world.players[kills.index(max(kills))]
    alone_at_the_top = len(kills) > 1 and kills.count(max(kills)) == 1
    if alone_at_the_top and best.career.lives and world.base_stands(best.team):
        best.tally.bonus = world.rules.most_kills_bonus
        world.award(best, best.tally.bonus)
