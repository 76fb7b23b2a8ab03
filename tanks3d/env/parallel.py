"""The PettingZoo environment: up to four agents, together or against each other."""

from collections.abc import Collection
from typing import Any

from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from tanks3d.agents import actions
from tanks3d.agents.episode import Clone
from tanks3d.agents.observer import Observation
from tanks3d.env.common import RENDER_MODES, SEEDS, USUAL_FPS, Episodes, HasEpisodes

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class ParallelBattle(HasEpisodes, ParallelEnv):  # type: ignore[misc]
    """Every agent stays until the stage is decided, even one that has run out of lives."""

    metadata = {"name": "tanks3d_battle_v0", "render_modes": RENDER_MODES, "render_fps": USUAL_FPS}  # noqa: RUF012

    def __init__(
        self, mode: str = "battle", players: int = 2, bots: Collection[int] = (), **options: Any
    ) -> None:
        """`bots` are the seats that our bot plays, counted from 1."""
        self._options = {"mode": mode, "players": players, "bots": bots, **options}
        self.episodes = Episodes(**self._options)
        self.render_mode = self.episodes.render_mode
        self._seats = {f"player_{seat + 1}": seat for seat in self.episodes.seats}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.observation_spaces = {name: self.episodes.observation_space() for name in self._seats}
        self.action_spaces = {name: spaces.Discrete(actions.COUNT) for name in self._seats}
        self._seeds, _ = seeding.np_random()

    def __reduce__(self) -> tuple[Any, ...]:
        """Vector environments copy one by pickling it. The copy is made afresh from its options."""
        return _from_options, (self._options,)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def _observations(self) -> Observations:
        return {name: self.episodes.observers[seat].observe() for name, seat in self._seats.items()}

    def _note_who_plays_on(self) -> None:
        has_ended = self.episodes.current.is_decided or self.episodes.is_out_of_time
        self.agents = [] if has_ended else list(self.possible_agents)

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[Observations, Infos]:
        if seed is None:
            seed = int(self._seeds.integers(SEEDS))
        else:
            self._seeds, _ = seeding.np_random(seed)
        self.episodes.start(seed)
        self._note_who_plays_on()
        infos = {name: self.episodes.info(seat, []) for name, seat in self._seats.items()}
        return self._observations(), infos

    def step(
        self, actions_by_agent: dict[str, int]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        episodes = self.episodes
        episode = episodes.current
        seats = self._seats
        before = {name: episode.total_reward(seat) for name, seat in seats.items()}
        events = episodes.step({seats[name]: int(act) for name, act in actions_by_agent.items()})
        self._note_who_plays_on()
        return (
            self._observations(),
            {
                name: float(episode.total_reward(seat) - before[name])
                for name, seat in seats.items()
            },
            dict.fromkeys(seats, episode.is_decided),
            dict.fromkeys(seats, episodes.is_out_of_time),
            {name: episodes.info(seat, events) for name, seat in seats.items()},
        )

    def restore_state(self, state: Clone) -> Observations:
        """Go back to a state from `clone_state`, and return its observations."""
        self.episodes.restore(state)
        self._note_who_plays_on()
        return self._observations()


def _from_options(options: dict[str, Any]) -> ParallelBattle:
    return ParallelBattle(**options)
