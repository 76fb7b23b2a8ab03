"""Expedition's route: for each act, a map of the stages that the players can choose between.

Levels have a route when each of them names its act. The game's seed draws the map.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from tanks3d.rules.battle.data.rewards import Reward
from tanks3d.rules.battle.data.twists import Twist
from tanks3d.rules.battle.goals.boss import Boss
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level

_CHOICES: Final = (3, 2, 3)
"""How many stops the steps of an act have. The map takes these in a random order."""
_ACT_BIT: Final = 96
"""Each act's map has a seed of its own, with the act's number from this bit up."""


class Stop(NamedTuple):
    """A place on the map."""

    level_index: int
    twist: str = ""
    reward: str = ""
    """Names in the rules' catalogues, or empty for none."""


Step = tuple[Stop, ...]
"""The stops that one stage of a run can be, from the top of the map down."""


@dataclass(frozen=True)
class _Act:
    """The indexes of an act's levels."""

    ordinary: list[int]
    bosses: list[int]


def has_route(levels: Sequence[Level], first_stage: int) -> bool:
    # The first stage's level is asked first, since an old replay may hold no other.
    first = levels[(first_stage - 1) % len(levels)]
    return bool(first.act) and all(level.act for level in levels)


def rows_after(row: int, step: Step, following: Step) -> list[int]:
    """The stops of the following step that a stop leads to: all but one on the far side."""
    rows = list(range(len(following)))
    if len(following) > 2 and len(step) > 1:
        if row == 0:
            return rows[:-1]
        if row == len(step) - 1:
            return rows[1:]
    return rows


class Route:
    def __init__(
        self,
        levels: Sequence[Level],
        setup: Setup,
        stages_per_act: int,
        twists: Mapping[str, Twist],
        rewards: Mapping[str, Reward],
    ) -> None:
        self._seed = setup.seed
        self._stages_per_act = stages_per_act
        self._twists = twists
        self._goals: dict[int, str] = {}
        """By the level's index."""
        self._rewards = rewards
        acts: dict[int, _Act] = {}
        for index, level in enumerate(levels):
            if index + 1 in setup.skipped:
                continue
            act = acts.setdefault(level.act, _Act([], []))
            pool = act.bosses if level.goal == Boss.name else act.ordinary
            pool.append(index)
            self._goals[index] = level.goal
        self._acts = [acts[number] for number in sorted(acts)]
        self._maps: dict[int, list[Step]] = {}

    @property
    def length(self) -> int:
        """The stages of a run."""
        return len(self._acts) * self._stages_per_act

    def step(self, number: int) -> Step:
        """The stops that the stage of this number can be."""
        earlier_acts, position = divmod(number - 1, self._stages_per_act)
        return self.map_of(earlier_acts + 1)[position]

    def map_of(self, act: int) -> list[Step]:
        """An act's steps, of which the last is its boss. After the last act, they come again."""
        if act not in self._maps:
            dice = Dice(self._seed + (act << _ACT_BIT))
            self._maps[act] = self._draw(self._acts[(act - 1) % len(self._acts)], dice)
        return self._maps[act]

    def _draw(self, act: _Act, dice: Dice) -> list[Step]:
        """No level comes twice in an act, unless the act has too few."""
        pool = act.ordinary or act.bosses
        choices = dice.shuffled(_CHOICES)
        deck: list[int] = []
        steps: list[Step] = []
        for position in range(self._stages_per_act):
            is_last = position == self._stages_per_act - 1
            if is_last and act.bosses:
                steps.append((Stop(dice.pick(act.bosses)),))
                break
            count = min(choices[position % len(choices)], len(pool))
            if len(deck) < count:
                deck = dice.shuffled(pool)
            steps.append(self._dress([deck.pop() for _ in range(count)], dice))
        return steps

    def _dress(self, level_indexes: list[int], dice: Dice) -> Step:
        """One stop of a step has no twist, and each of the others has a different one."""
        unused = dice.shuffled(list(self._twists))
        stops = []
        for position, level_index in enumerate(level_indexes):
            goal = self._goals[level_index]
            fair = [name for name in unused if goal not in self._twists[name].not_with]
            twist = ""
            if position and fair:
                twist = fair[0]
                unused.remove(twist)
            stops.append(Stop(level_index, twist, self._reward_for(twist, dice)))
        return tuple(dice.shuffled(stops))

    def _reward_for(self, twist: str, dice: Dice) -> str:
        danger = self._twists[twist].danger if twist else 0
        fitting = [name for name, reward in self._rewards.items() if reward.danger == danger]
        return dice.pick(fitting) if fitting else ""
