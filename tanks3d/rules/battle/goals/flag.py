"""Capture the flag, a kind of versus match. `systems/flags.py` moves the flags."""

from collections.abc import Sequence
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.battle.goals.arena import ArenaGoal
from tanks3d.rules.battle.systems import flags
from tanks3d.rules.battle.world import Flag, State, System, World
from tanks3d.rules.level import CELL, TILE, Spot

_TEAMS: Final = (1, 2)


class CaptureTheFlag(ArenaGoal):
    """A team wins the round by bringing the other's flag to its own, which must be at home."""

    name = "flag"
    has_eagles = False

    def prepare(self, world: World) -> None:
        world.flags = [flags.on_its_stand(world, team) for team in _TEAMS]

    def systems(self) -> Sequence[System]:
        return (flags.run, *super().systems())

    def teams_left(self, world: World) -> set[int]:
        if captor := flags.captor(world):
            return {captor.team}
        return super().teams_left(world)

    def accepts(self, world: World, state: State) -> bool:
        teams = tuple(flag.team for flag in state.flags)
        return teams == _TEAMS and all(_fits(world, flag) for flag in state.flags)

    def place_to_reach(self, world: World, player: Player) -> Spot | None:
        own = flags.flag_of(world, player.team)
        theirs = flags.rivals_flag(world, player.team)
        if own.lies and _is_nearest_of_its_team(world, player, own):
            return _spot_of(own)
        if theirs.carrier == player.seat:
            must_fetch_its_own = own.carrier is not None and not _partners(world, player)
            return None if must_fetch_its_own else _spot_of(flags.on_its_stand(world, player.team))
        if theirs.carrier is None and not _defends(world, player):
            return _spot_of(theirs)
        return None

    def place_to_clear(self, world: World, player: Player) -> Spot | None:
        """The bot chases whoever has its flag, escorts a partner with theirs, or else defends."""
        own = flags.flag_of(world, player.team)
        theirs = flags.rivals_flag(world, player.team)
        escorts = own.carrier is None and theirs.carrier is not None
        return _spot_of(theirs if escorts else own)


def _fits(world: World, flag: Flag) -> bool:
    rivals = [player.seat for player in world.players if player.team != flag.team]
    return (
        flag.carrier in (None, *rivals)
        and 0 <= flag.x <= world.level.width * CELL - TILE
        and 0 <= flag.y <= world.level.height * CELL - TILE
    )


def _spot_of(flag: Flag) -> Spot:
    """The nearest cell, with a tie going to the even one so that it favours no direction."""
    return round(flag.x / CELL), round(flag.y / CELL)


def _partners(world: World, player: Player) -> list[Player]:
    """The other tanks of its team that are on the field."""
    team = [other for other in world.players if other.team == player.team]
    return [other for other in team if other is not player and other.phase is LIVE]


def _is_nearest_of_its_team(world: World, player: Player, flag: Flag) -> bool:
    def rank(tank: Player) -> tuple[int, int]:
        return flags.distance(tank, flag), tank.seat

    return all(rank(player) < rank(partner) for partner in _partners(world, player))


def _defends(world: World, player: Player) -> bool:
    """Whether a tank sees to its own flag rather than making for the rivals'."""
    own = flags.flag_of(world, player.team)
    theirs = flags.rivals_flag(world, player.team)
    if _partners(world, player):
        return _is_nearest_of_its_team(world, player, own)
    thief_is_nearer = flags.distance(player, own) < flags.distance(player, theirs)
    return own.carrier is not None and thief_is_nearer
