"""Games for the pictures, and the moments in them that are worth a picture."""

from typing import Final

from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.mode import AnyMode
from tanks3d.match.modes import BATTLE
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import ahead_and_aside
from tanks3d.rules.game import Setup
from tanks3d.rules.preset import Preset

SEED: Final = 4

_BLASTS: Final = (Happening.ENEMY_DESTROYED, Happening.HAZARD_STRUCK)
_LONGEST_REHEARSAL: Final = 100_000
_OPENING_TICKS: Final = 300
_TICKS_TO_SETTLE: Final = 20
"""After a turn or a new tank, a riding camera takes this long to settle."""
_BEST_AGE_OF_A_BLAST: Final = 12
_WORTH_OF_A_BLAST: Final = 3
_PIXELS_WORTH_A_POINT: Final = 200
"""An enemy ahead counts by its area, so that a boss counts most."""
_NEAREST: Final = 30
_FURTHEST: Final = 110


def bots_game(mode: AnyMode, stage: int, players: int = 1) -> Game:
    """A game that the bot plays, the same every time."""
    stars = 1 if mode is BATTLE else 0
    setup = Setup(stage, players, stars=stars, seed=SEED)
    return Game(mode, mode.levels(None, NO_LEGEND, Preset(), SEED), setup, bots=range(players))


def busiest_tick(game: Game) -> int:
    """Plays a battle through, to find the tick with most going on ahead of player 1."""
    stage = game.stage
    assert isinstance(stage, Stage)
    first = stage.players[0]
    facing = first.facing
    steady_ticks = 0
    blasts: list[Event] = []
    worths = {}
    for events in Runner(game).until_decided(_LONGEST_REHEARSAL):
        blasts += [event for event in events if isinstance(event, Event) and event.what in _BLASTS]
        if first.facing == facing and all(player.phase is LIVE for player in stage.players):
            steady_ticks += 1
        else:
            steady_ticks = 0
        facing = first.facing
        if stage.tick > _OPENING_TICKS and steady_ticks > _TICKS_TO_SETTLE:
            worths[stage.tick] = _worth(stage, blasts)
    return max(worths, key=lambda tick: worths[tick])


def _worth(stage: Stage, blasts: list[Event]) -> float:
    first = stage.players[0]
    live = [enemy for enemy in stage.enemies if enemy.phase is LIVE]
    worth = float(len(live))
    for enemy in live:
        if _is_ahead(first, *enemy.centre):
            worth += enemy.size**2 / _PIXELS_WORTH_A_POINT
    fresh = [blast for blast in blasts if stage.tick - blast.tick == _BEST_AGE_OF_A_BLAST]
    if any(_is_ahead(first, blast.x, blast.y) for blast in fresh):
        worth += _WORTH_OF_A_BLAST
    if stage.hazards:
        worth += 1
    return worth


def _is_ahead(player: Player, x: int, y: int) -> bool:
    own_x, own_y = player.centre
    ahead, aside = ahead_and_aside(player.facing, x - own_x, y - own_y)
    return _NEAREST < ahead < _FURTHEST and abs(aside) < ahead / 2
