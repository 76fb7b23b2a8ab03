"""The rows of the tally: where each player's points came from."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.battle.stage import Stage
from tanks3d.text import tr
from tanks3d.ui.scenes.kinds import kind_title

_MOST_KINDS: Final = 6
"""Of enemy, that each have a row. Any others share one."""


class Row(NamedTuple):
    """One source of points. `counts` and `points` have a number for each seat."""

    title: str
    counts: Sequence[int]
    """Empty where there is nothing to count, as for a bonus."""
    points: Sequence[int]
    kind: EnemyKind | None = None
    icon: str = ""

    @property
    def highest_count(self) -> int:
        return max(self.counts, default=0)


def rows_of(stage: Stage) -> list[Row]:
    """The rows for a stage that has ended. Their points add up to each player's score."""
    rows = _enemy_rows(stage)
    if len(rows) > _MOST_KINDS:
        rows = [*rows[:_MOST_KINDS], _merged(tr("Other enemies"), rows[_MOST_KINDS:])]
    return rows + [row for row in _extra_rows(stage) if any(row.counts or row.points)]


def _enemy_rows(stage: Stage) -> list[Row]:
    """A row for each kind that the players met, bosses first."""
    kinds = stage.rules.enemies
    met = set(stage.roster if stage.goal.needs_every_enemy else stage.roster[: stage.enemies_sent])
    names = [name for name in kinds if name in met]
    names.sort(key=lambda name: not kinds[name].boss)
    rows = []
    for name in names:
        counts = [player.tally.kills.get(name, 0) for player in stage.players]
        points = [count * kinds[name].points for count in counts]
        rows.append(Row(kind_title(name), counts, points, kinds[name]))
    return rows


def _merged(title: str, rows: Sequence[Row]) -> Row:
    seats = range(len(rows[0].points))
    counts = [sum(row.counts[seat] for row in rows) for seat in seats]
    points = [sum(row.points[seat] for row in rows) for seat in seats]
    return Row(title, counts, points)


def _extra_rows(stage: Stage) -> list[Row]:
    tallies = [player.tally for player in stage.players]
    blasted = [tally.blasted for tally in tallies]
    taken = [tally.power_ups for tally in tallies]
    points_for_taken = [count * stage.rules.power_up_points for count in taken]
    return [
        Row(tr("Grenade kills"), blasted, points=[0 for _ in tallies], icon="grenade"),
        Row(tr("Pick-ups"), taken, points_for_taken, icon="star"),
        Row(tr("Most kills"), counts=[], points=[tally.bonus for tally in tallies]),
        Row(tr("Before this stage"), counts=[], points=[tally.score_before for tally in tallies]),
    ]
