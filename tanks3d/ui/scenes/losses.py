"""Saying what lost a stage, such as "The Bull's charge destroyed the last tank"."""

from collections.abc import Sequence
from typing import Final

from tanks3d.rules.battle.actors import Blame, Peril
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.blame import CHARGING, POWER_UP, SHELL
from tanks3d.rules.game import Outcome
from tanks3d.storage.seats import Seat
from tanks3d.text import phrase, tr
from tanks3d.ui.names import name_of
from tanks3d.ui.scenes.goals import GOAL_ROWS
from tanks3d.ui.scenes.kinds import kind_title

_SENTENCES: Final = {
    "tank": phrase("{cause} destroyed the last tank"),
    "base": phrase("{cause} hit the eagle"),
    "convoy": phrase("{cause} destroyed the convoy"),
}
_SOMEBODYS: Final[dict[str, str]] = {
    SHELL: phrase("{culprit}'s shell"),
    CHARGING: phrase("{culprit}'s charge"),
    Peril.BOMB: phrase("{culprit}'s bomb"),
    Peril.BEAM: phrase("{culprit}'s beam"),
    Peril.TREMOR: phrase("{culprit}'s shock wave"),
}
_NOBODYS: Final[dict[str, str]] = {
    SHELL: phrase("A stray shell"),
    POWER_UP: phrase("An enemy's grenade"),
    Peril.BOMB: phrase("A bomb"),
    Peril.MINE: phrase("A mine"),
    Peril.BARREL: phrase("A fuel barrel"),
}
"""Both by the blame's means."""


def cause_of_loss(stage: Stage, seats: Sequence[Seat]) -> str:
    if stage.outcome is Outcome.TIME_UP:
        return tr("Time ran out")
    blame = stage.blame
    lives_ran_out = stage.outcome is Outcome.LIVES_LOST
    if blame and (lives_ran_out or blame.victim != "tank"):
        return tr(_SENTENCES[blame.victim], cause=_cause(stage, blame, seats))
    return tr("No tanks left") if lives_ran_out else tr(GOAL_ROWS[stage.goal.name].fallen)


def _cause(stage: Stage, blame: Blame, seats: Sequence[Seat]) -> str:
    if blame.means == SHELL and blame.seat is not None and len(seats) == 1:
        return tr("Your own shell")
    culprit = _culprit(stage, blame, seats)
    if culprit and blame.means in _SOMEBODYS:
        return tr(_SOMEBODYS[blame.means], culprit=culprit)
    return tr(_NOBODYS.get(blame.means, phrase("A blast")))


def _culprit(stage: Stage, blame: Blame, seats: Sequence[Seat]) -> str:
    if blame.seat is not None:
        return name_of(blame.seat, seats)
    if not blame.enemy:
        return ""
    if stage.rules.enemies[blame.enemy].boss:
        return kind_title(blame.enemy)
    return tr("The {kind} tank", kind=kind_title(blame.enemy))
