"""The players' tanks: steering, ice, firing, dying and coming back."""

from typing import Final

from tanks3d.rules.battle.actors import (
    ABSENT,
    APPEARING,
    ARMY,
    EXPLODING,
    LIVE,
    PACE_TICKS,
    Player,
    pace,
)
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import SLIPPERY
from tanks3d.rules.battle.systems import shells
from tanks3d.rules.battle.systems.kit import shots
from tanks3d.rules.battle.world import Verdict, World
from tanks3d.rules.buttons import (
    ABOUT_TURN,
    ANY_DIRECTION,
    DOWN,
    DX,
    LEFT,
    LEFT_TURN,
    RESIGN,
    RIGHT,
    RIGHT_TURN,
    SHARE,
    STEER,
    TRIGGERS,
    UP,
    Command,
    Facing,
    horizontal_way,
    is_horizontal,
    vertical_way,
)
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import CELL, HALF_TILE, TILE_CELLS, Spot

SIDE_GUNS: Final = (RIGHT_TURN, LEFT_TURN, ABOUT_TURN)
"""Which way each points, from the tank's facing."""
_STEPS_BEFORE_TRYING_ELSEWHERE: Final = 90


def _winning_direction(held: Command) -> Facing | None:
    """With several buttons down, the original prefers them in this order."""
    return next((way for way in (RIGHT, LEFT, DOWN, UP) if held & STEER[way]), None)


_DIRECTION_OF: Final = tuple(_winning_direction(held) for held in range(ANY_DIRECTION + 1))


def steer(world: World, player: Player, command: Command) -> None:
    """Begin a live player's step: read the direction buttons, turn, and snap to the grid."""
    on_ice = SLIPPERY[world.terrain.at(player.x + HALF_TILE, player.y + HALF_TILE)]
    direction = _DIRECTION_OF[command & ANY_DIRECTION]
    if player.stun:
        player.stun -= 1
        direction = None
    if direction is None or (on_ice and player.slide >= world.rules.slide_locked_from):
        player.driving = on_ice and player.slide > 0
        if player.driving:
            player.slide -= 1
        return
    if on_ice and not player.slide:
        player.slide = world.rules.slide_steps
        world.report(Happening.SLIDE, player)
    if direction != player.facing or _between_lanes(player):
        _turn(world, player, direction)
    player.driving = True


def _turn(world: World, player: Player, direction: Facing) -> None:
    is_quarter_turn = is_horizontal(direction) != is_horizontal(player.facing)
    ties_down = ties_go_down(world, player)
    player.facing = direction
    if is_quarter_turn or _between_lanes(player):
        world.traffic.snap(player, ties_down)


def ties_go_down(world: World, player: Player) -> bool:
    """Whether a tank that is halfway between two lanes snaps to the lower coordinate.

    The original always snaps right or down, which would favour the side that attacks that way.
    So among rivals, a tank snaps the way that it was driving.
    """
    return world.has_rivals and player.facing in (UP, LEFT)


def _between_lanes(player: Player) -> bool:
    """True only after a turn whose snap other tanks refused."""
    across = player.y if DX[player.facing] else player.x
    return across % CELL != 0


def act(world: World, player: Player, command: Command) -> None:
    """Take this tick's steps, if it has any, and then act on the buttons just pressed."""
    steps = player.pace[world.tick % PACE_TICKS]
    if steps:
        if player.floats and not player.career.ship:  # it may leave the water that it is in
            player.floats = world.terrain.is_wet(player.x, player.y)
        if player.phase is not LIVE:
            _wait(world, player)
        elif player.driving and not _between_lanes(player):
            while steps:
                world.traffic.advance(player)
                steps -= 1
    if command != player.last_command:
        pressed = command & ~player.last_command
        player.last_command = command
        if pressed & TRIGGERS and player.phase is LIVE:
            _fire(world, player)
        if pressed & SHARE:
            _share(world, player)
        if pressed & RESIGN:
            _resign(world)


def cuts_trees(world: World, player: Player) -> bool:
    return 0 < world.rules.stars_to_cut_trees <= player.career.stars_collected


def _fire(world: World, player: Player) -> None:
    """Fire the first main gun that is loaded, and the side guns along with it."""
    power = world.power_of(player)
    for gun in range(power.shells):
        if player.guns[gun] <= world.tick:
            _fire_main_gun(world, player, gun)
            _fire_side_guns(world, player)
            return


def _fire_main_gun(world: World, player: Player, gun: int) -> None:
    power = world.power_of(player)
    shell = shells.fire(world, player, gun, power.shell_speed)
    shell.damage = power.damage
    shell.breaks_steel = power.breaks_steel
    shell.fells_trees = power.fells_trees or cuts_trees(world, player)
    if player.career.has_a_kit:
        shots.load(world, player, shell)


def _fire_side_guns(world: World, player: Player) -> None:
    """They come last among a tank's guns, counted from the end."""
    for index, turn in enumerate(SIDE_GUNS[: world.kits[player.seat].side_guns]):
        gun = len(player.guns) - 1 - index
        if player.guns[gun] <= world.tick:
            shells.fire(world, player, gun, world.power_of(player).shell_speed, turn)


def lender_for(world: World, player: Player) -> Player | None:
    """If the player is out: the partner with the most lives to spare."""
    if player.career.lives or player.career.away or world.lost:
        return None
    partners = [other for other in world.players if other.team == player.team]
    richest = max(partners, key=lambda partner: partner.career.lives)
    return richest if richest.career.lives > 1 else None


def _share(world: World, player: Player) -> None:
    """A player who is out borrows a life. Any other passes one to a partner who is out."""
    partners = [other for other in world.players if other.team == player.team]
    borrowers = partners if player.career.lives else [player]
    for borrower in borrowers:
        lender = lender_for(world, borrower)
        if lender:
            lender.career.lives -= 1
            borrower.career.lives += 1
            world.report(Happening.LIFE_SHARED, borrower)
            return


def _resign(world: World) -> None:
    if world.has_rivals or world.outcome is not Outcome.UNFINISHED:
        return
    if world.endless or not world.goal.is_about_to_be_met(world):
        world.decide(Verdict(Outcome.LIVES_LOST, ARMY))


def _wait(world: World, player: Player) -> None:
    """One step of appearing, exploding, or waiting to come back."""
    if player.countdown:
        player.countdown -= 1
        if player.countdown:
            return
    if player.phase is APPEARING:
        player.phase = LIVE
        player.shield = world.rules.spawn_shield_beats
        return
    if player.phase is EXPLODING:
        player.phase = ABSENT
        player.countdown = world.rules.respawn_steps
        player.career.lives -= 1
        world.review()
    if player.career.lives and not player.countdown:
        enter(world, player)


def _places_for(world: World, player: Player) -> list[Spot]:
    """Where a player may appear, best first."""
    own = world.places[player.seat]
    rivals = world.rivals_of(player)
    if not rivals:
        has_waited_long = player.waited >= _STEPS_BEFORE_TRYING_ELSEWHERE
        return [own, *world.places] if has_waited_long else [own]
    on_the_field = [rival for rival in rivals if rival.holds_ground]
    if world.tick == 0 or not on_the_field:
        return [own]
    spawns = world.level.player_spawns
    if world.goal.has_teams:
        spawns = spawns[player.team - 1 :: 2]  # the two teams have the level's places by turns

    def distance_to_a_rival(place: Spot) -> int:
        x, y = place[0] * CELL, place[1] * CELL
        return min(abs(x - rival.x) + abs(y - rival.y) for rival in on_the_field)

    # The farthest first, so that nobody can lie in wait.
    return sorted([own, *spawns], key=distance_to_a_rival, reverse=True)


def _facing_at(world: World, place: Spot) -> Facing:
    """Up, or among rivals towards the middle, so that no side starts with its gun to the wall."""
    if not world.has_rivals:
        return UP
    across = (world.level.width - TILE_CELLS) / 2 - place[0]
    down = (world.level.height - TILE_CELLS) / 2 - place[1]
    return horizontal_way(across) if abs(across) >= abs(down) else vertical_way(down)


def enter(world: World, player: Player) -> None:
    """Start appearing. If its place stays taken, the player borrows a partner's."""
    for place in _places_for(world, player):
        if world.try_to_spawn(player, place, _facing_at(world, place)):
            player.stun = 0
            player.slide = 0
            player.shield = 0
            player.waited = 0
            player.driving = False
            player.floats = player.career.ship
            player.pace = pace(world.power_of(player).speed)
            return
    player.waited += 1


def reward_most_kills(world: World) -> None:
    kills = [sum(player.tally.kills.values()) for player in world.players]
    best = world.players[kills.index(max(kills))]
    alone_at_the_top = len(world.seated_players) > 1 and kills.count(max(kills)) == 1
    if alone_at_the_top and best.career.lives and world.base_stands(best.team):
        best.tally.bonus = world.rules.most_kills_bonus
        world.award(best, best.tally.bonus)
