"""The players' tanks: steering, ice, firing, dying and coming back."""

from typing import Final

from tanks3d.rules.battle.actors import ABSENT, APPEARING, ARMY, EXPLODING, LIVE, Player, pace
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import SLIPPERY
from tanks3d.rules.battle.systems import shells
from tanks3d.rules.battle.world import Verdict, World
from tanks3d.rules.buttons import (
    DOWN,
    LEFT,
    RESIGN,
    RIGHT,
    SHARE,
    STEER,
    TRIGGERS,
    UP,
    Command,
    Facing,
)
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import CELL, HALF_TILE, TILE, Spot

_WINNING_DIRECTION: Final = tuple(
    next((way for way in (RIGHT, LEFT, DOWN, UP) if held & STEER[way]), None) for held in range(16)
)
_STEPS_BEFORE_TRYING_ELSEWHERE: Final = 90
SIDE_GUNS: Final = (1, 3, 2)
"""Quarter turns from the tank's facing."""
_SPLASH: Final = 32


def steer(world: World, player: Player, command: Command) -> None:
    """A live player's step begins: read the direction buttons, turn and snap."""
    on_ice = SLIPPERY[world.terrain.at(player.x + HALF_TILE, player.y + HALF_TILE)]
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
        quarter_turn, down = (direction ^ player.facing) & 1, ties_go_down(world, player)
        player.facing = direction
        if quarter_turn or _between_lanes(player):
            world.traffic.snap(player, down)
        player.driving = True


def ties_go_down(world: World, player: Player) -> bool:
    """Halfway between two lanes, the original snaps right or down, which would favour the side
    that attacks that way. Among rivals, a tank snaps the way that it was driving."""
    return world.has_rivals and player.facing in (UP, LEFT)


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
    if pressed := command & ~player.last_command:
        if pressed & TRIGGERS and player.phase is LIVE:
            _fire(world, player)
        if pressed & SHARE:
            _share(world, player)
        if pressed & RESIGN and not world.has_rivals and world.outcome is Outcome.UNFINISHED:
            world.decide(Verdict(Outcome.LIVES_LOST, ARMY))
    player.last_command = command


def cuts_trees(world: World, player: Player) -> bool:
    return 0 < world.rules.stars_to_cut_trees <= player.career.stars_collected


def _fire(world: World, player: Player) -> None:
    """Its side guns come last among its guns, and fire along with any other."""
    power, kit, guns = world.power_of(player), world.kits[player.seat], player.guns
    for gun in range(power.shells):
        if guns[gun] <= world.tick:
            shell = shells.fire(world, player, gun, power.shell_speed)
            shell.damage, shell.breaks_steel = power.damage, power.breaks_steel
            shell.fells_trees = power.fells_trees or cuts_trees(world, player)
            shell.pierce, shell.splash = kit.pierce, kit.splash and _SPLASH + TILE * kit.splash
            for side_gun, turn in enumerate(SIDE_GUNS[: kit.side_guns], 1):
                if guns[-side_gun] <= world.tick:
                    shells.fire(world, player, len(guns) - side_gun, power.shell_speed, turn)
            return


def lender_for(world: World, player: Player) -> Player | None:
    """If the player is out: the partner with the most lives to spare."""
    if player.career.lives or player.career.away or world.lost:
        return None
    partners = [other for other in world.players if other.team == player.team]
    richest = max(partners, key=lambda partner: partner.career.lives)
    return richest if richest.career.lives > 1 else None


def _share(world: World, player: Player) -> None:
    for borrower in world.players if player.career.lives else [player]:
        if borrower.team == player.team and (lender := lender_for(world, borrower)):
            lender.career.lives -= 1
            borrower.career.lives += 1
            world.report(Happening.LIFE_SHARED, borrower)
            return


def _wait(world: World, player: Player) -> None:
    if player.countdown:
        player.countdown -= 1
        if player.countdown:
            return
    if player.phase is APPEARING:
        player.phase, player.shield = LIVE, world.rules.spawn_shield_beats
        return
    if player.phase is EXPLODING:
        player.phase, player.countdown = ABSENT, world.rules.respawn_steps
        player.career.lives -= 1
        world.review()
    if player.career.lives and not player.countdown:
        enter(world, player)


def _places_for(world: World, player: Player) -> list[Spot]:
    """Among rivals it comes back wherever they are farthest, so that nobody can lie in wait."""
    own, rivals = world.places[player.seat], world.rivals_of(player)
    if not rivals:
        return [own, *world.places * (player.waited >= _STEPS_BEFORE_TRYING_ELSEWHERE)]
    if not world.tick or not (near := [rival for rival in rivals if rival.holds_ground]):
        return [own]
    spawns = world.level.player_spawns
    choices = [own, *(spawns[player.team - 1 :: 2] if world.bases else spawns)]

    def nearest(place: Spot) -> int:
        return min(abs(place[0] * CELL - r.x) + abs(place[1] * CELL - r.y) for r in near)

    return sorted(choices, key=nearest, reverse=True)


def _facing_at(world: World, place: Spot) -> Facing:
    """Among rivals it is towards the middle, so that no side starts with its gun to the wall."""
    across, down = world.level.width - 2 - 2 * place[0], world.level.height - 2 - 2 * place[1]
    if not world.has_rivals:
        return UP
    if abs(across) >= abs(down):
        return RIGHT if across > 0 else LEFT
    return DOWN if down > 0 else UP


def enter(world: World, player: Player) -> None:
    """Start appearing. If its place stays taken, the player borrows a partner's."""
    places = _places_for(world, player)
    if any(world.try_to_spawn(player, place, _facing_at(world, place)) for place in places):
        player.stun = player.slide = player.shield = player.waited = 0
        player.driving, player.floats = False, player.career.ship
        player.pace = pace(world.power_of(player).speed)
    else:
        player.waited += 1


def reward_most_kills(world: World) -> None:
    kills = [sum(player.tally.kills.values()) for player in world.players]
    best = world.players[kills.index(max(kills))]
    alone_at_the_top = len(world.company) > 1 and kills.count(max(kills)) == 1
    if alone_at_the_top and best.career.lives and world.base_stands(best.team):
        best.tally.bonus = world.rules.most_kills_bonus
        world.award(best, best.tally.bonus)
