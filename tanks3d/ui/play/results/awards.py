"""The awards with which a match of versus ends."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import ARMY, Player
from tanks3d.rules.battle.modes.versus import Match
from tanks3d.rules.battle.systems import flags
from tanks3d.text import tr

_MOST_AWARDS: Final = 3
_COMEBACK_FROM: Final = 2
"""How many rounds behind the champions must have been."""


class Award(NamedTuple):
    title: str
    seats: Sequence[int]
    reason: str


def awards_of(match: Match) -> list[Award]:
    """A few of those that were earned, the rarest first. Every computer works out the same."""
    return [*_for_the_champions(match), *_for_players(match)][:_MOST_AWARDS]


def _for_the_champions(match: Match) -> Iterator[Award]:
    champion = match.champion
    seats = [player.seat for player in match.stage.players if player.team == champion]
    rounds = [team for team in match.winners if team != ARMY]
    if _furthest_behind(rounds, champion) >= _COMEBACK_FROM:
        yield Award(tr("Comeback"), seats, tr("Won from far behind"))
    elif len(rounds) > 1 and set(rounds) == {champion}:
        yield Award(tr("Clean sweep"), seats, tr("Never lost a round"))
    elif captor := flags.captor(match.stage):
        yield Award(tr("Flag bearer"), [captor.seat], tr("Brought the last flag home"))


def _furthest_behind(rounds: Sequence[int], team: int | None) -> int:
    """The most rounds by which any other team has led this one."""
    leads = []
    for played in range(1, len(rounds) + 1):
        so_far = rounds[:played]
        best = max(so_far.count(other) for other in so_far)
        leads.append(best - so_far.count(team or ARMY))
    return max(leads, default=0)


def _for_players(match: Match) -> Iterator[Award]:
    players = match.stage.players
    if best := _alone_at_the_top(players, lambda player: player.career.kills):
        yield Award(tr("Top gun"), [best.seat], tr("Kills: {count}", count=best.career.kills))
    toughest = _alone_at_the_top(players, lambda player: -player.career.deaths)
    if toughest and toughest is not best:
        losses = tr("Tanks lost: {count}", count=toughest.career.deaths)
        yield Award(tr("Hard to hit"), [toughest.seat], losses)
    if bravest := _alone_at_the_top(players, lambda player: player.career.deaths):
        losses = tr("Tanks lost: {count}", count=bravest.career.deaths)
        yield Award(tr("Fearless"), [bravest.seat], losses)


def _alone_at_the_top(players: Sequence[Player], merit: Callable[[Player], int]) -> Player | None:
    """The player with the most merit. A tie earns nobody an award."""
    first, second, *_ = sorted(players, key=merit, reverse=True)
    return first if merit(first) > merit(second) else None
