"""The Gymnasium environment: the agent is player 1, and our bot plays any other seats."""

from typing import Any

import gymnasium

from tanks3d.agents import actions
from tanks3d.agents.episode import Clone
from tanks3d.agents.observer import Observation
from tanks3d.env.common import RENDER_MODES, SEEDS, USUAL_FPS, Episodes, HasEpisodes, fewest_players
from tanks3d.rules.buttons import TICKS_PER_SECOND

_SEAT = 0
Info = dict[str, Any]


class Battle(HasEpisodes, gymnasium.Env[Observation, int]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": USUAL_FPS}  # noqa: RUF012

    def __init__(self, mode: str = "battle", players: int | None = None, **options: Any) -> None:
        players = players or fewest_players(mode)
        self.episodes = Episodes(mode=mode, players=players, bots=range(2, players + 1), **options)
        self.render_mode = self.episodes.render_mode
        self.metadata = {**self.metadata, "render_fps": TICKS_PER_SECOND / self.episodes.frame_skip}
        self.observation_space = self.episodes.observation_space()
        self.action_space = gymnasium.spaces.Discrete(actions.COUNT)  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """With a `seed`, it is the game that `tanks3d play --seed` starts."""
        super().reset(seed=seed)
        self.episodes.start(int(self.np_random.integers(SEEDS)) if seed is None else seed)
        if self.render_mode == "human":
            self.render()
        return self.episodes.observers[_SEAT].observe(), self.episodes.info(_SEAT, [])

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        episodes = self.episodes
        episode = episodes.current
        reward_before = episode.total_reward(_SEAT)
        events = episodes.step({_SEAT: int(action)})
        return (
            episodes.observers[_SEAT].observe(),
            float(episode.total_reward(_SEAT) - reward_before),
            episode.is_decided,
            episodes.is_out_of_time,
            episodes.info(_SEAT, events),
        )

    def restore_state(self, state: Clone) -> Observation:
        """Go back to a state from `clone_state`, and return its observation."""
        self.episodes.restore(state)
        return self.episodes.observers[_SEAT].observe()
