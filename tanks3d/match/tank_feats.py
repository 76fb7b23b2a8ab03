"""The feats that earn Expedition's starting tanks. Each needs the tank before, and so a new run."""

from collections.abc import Callable, Collection
from typing import Final, NamedTuple

from tanks3d.match.game import Game
from tanks3d.rules.battle.actors import Player
from tanks3d.rules.battle.goals.boss import Boss
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.battle.systems.upgrades import fusions_of
from tanks3d.rules.game import Outcome
from tanks3d.text import phrase

_LATER_ACT: Final = 2
_TINKERS_FUSIONS: Final = 3


class TankFeat(NamedTuple):
    words: str
    is_done: Callable[[Expedition, Player], bool]
    """Asked when a stage has been won."""


def _beat_a_later_boss(run: Expedition, player: Player) -> bool:
    return run.stage.goal.name == Boss.name and run.act >= _LATER_ACT


def _beat_one_unharmed_in_the_hare(run: Expedition, player: Player) -> bool:
    is_unharmed = player.tally.deaths == 0
    return run.tank_name == "hare" and _beat_a_later_boss(run, player) and is_unharmed


def _won_fully_fused_in_the_rhino(run: Expedition, player: Player) -> bool:
    fusions = fusions_of(run.rules, player.career.upgrades)
    return run.tank_name == "rhino" and len(fusions) >= _TINKERS_FUSIONS


TANK_FEATS: Final = {
    "hare": TankFeat(phrase("Beat the boss of act 2."), _beat_a_later_boss),
    "rhino": TankFeat(
        phrase("In the Hare, beat a boss after act 1 without losing a life."),
        _beat_one_unharmed_in_the_hare,
    ),
    "tinker": TankFeat(
        phrase("In the Rhino, win a stage with three fused weapons."),
        _won_fully_fused_in_the_rhino,
    ),
}
"""By the tank's name. Any other tank is there from the start."""


def is_available(tank: str, earned: Collection[str]) -> bool:
    return tank in earned or tank not in TANK_FEATS


def can_earn_tanks(game: Game) -> bool:
    """Whether it is a run from its first stage, with no head start and no stage tried again."""
    setup = game.setup
    has_a_head_start = setup.stage > 1 or setup.stars > 0
    return game.is_a_run and not has_a_head_start and not game.campaign.retries


def tanks_won_now(game: Game) -> list[str]:
    """The tanks whose feats a person at this computer has done in the present stage."""
    run = game.campaign
    if not isinstance(run, Expedition) or not can_earn_tanks(game):
        return []
    if run.stage.outcome is not Outcome.WON:
        return []
    players = [run.stage.players[seat] for seat in game.people_here]
    return [
        tank
        for tank, feat in TANK_FEATS.items()
        if any(feat.is_done(run, player) for player in players)
    ]
