"""What both environments share: their options, their episodes, and drawing them."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from gymnasium import spaces

from tanks3d.agents import actions, planes
from tanks3d.agents.episode import Clone, Episode
from tanks3d.agents.observer import Observation, Observer
from tanks3d.levels.others.grids.legend import parse_legend
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE_MODES
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.difficulties import DIFFICULTIES
from tanks3d.rules.game import Setup
from tanks3d.storage.presets import CLASSIC, preset_for, read_preset
from tanks3d.storage.settings import CAMERAS

if TYPE_CHECKING:
    from tanks3d.ui.spectator import Spectator

RENDER_MODES: Final = ["human", "rgb_array"]
USUAL_FPS: Final = TICKS_PER_SECOND // actions.FRAME_SKIP
SEEDS: Final = 1 << 32
_TEN_MINUTES: Final = 600 * TICKS_PER_SECOND


def _check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {list(choices)}, not {value!r}")


def fewest_players(mode: str) -> int:
    _check_choice("mode", mode, BATTLE_MODES)
    return BATTLE_MODES[mode].seats[0]


class Episodes:
    """The episodes of one environment. docs/agents.md explains the options."""

    def __init__(
        self,
        *,
        mode: str,
        players: int,
        bots: Collection[int],
        render_mode: str | None = None,
        level: str | os.PathLike[str] | None = None,
        legend: str = "",
        scale: str | None = None,
        stage: int = 1,
        rules: str | os.PathLike[str] | None = None,
        difficulty: str = "normal",
        frame_skip: int = actions.FRAME_SKIP,
        max_ticks: int = _TEN_MINUTES,
        camera: str = "top",
        size: tuple[int, int] = (640, 360),
    ) -> None:
        _check_choice("mode", mode, BATTLE_MODES)
        _check_choice("difficulty", difficulty, DIFFICULTIES)
        _check_choice("render_mode", render_mode, (None, *RENDER_MODES))
        _check_choice("camera", camera, CAMERAS)
        if frame_skip < 1 or stage < 1:
            raise ValueError("frame_skip and stage must be at least 1")
        self.render_mode = render_mode
        self.frame_skip = frame_skip
        self.seats = [seat for seat in range(players) if seat + 1 not in bots]
        """The seats that agents play, from 0."""
        self._mode = BATTLE_MODES[mode]
        self._level = None if level is None else os.fspath(level)
        self._legend = parse_legend(legend, scale)
        self._setup = Setup(stage, players)
        self._max_ticks = max_ticks
        self._camera = camera
        self._picture_size = (size[0], size[1])  # it may have come as a list
        self._spectator: Spectator | None = None

        rules_name = CLASSIC if rules is None else os.fspath(rules)
        self._pack = self._mode.levels(self._level, self._legend, read_preset(rules_name).values, 0)
        own_rules = self._pack.rules if rules is None else None
        self._preset = preset_for(self._pack.name, own_rules, rules_name).at(difficulty)
        self._size = self._largest_field()
        self.start(seed=0)

    def _new_game(self, seed: int) -> Game:
        pack = self._pack
        if self._mode.draws_own_field:
            pack = self._mode.levels(self._level, self._legend, self._preset.values, seed)
        bots = [seat for seat in range(self._setup.players) if seat not in self.seats]
        pack = replace(pack, key="")  # so that it has no scores
        return Game(self._mode, pack, replace(self._setup, seed=seed), self._preset, bots)

    def _largest_field(self) -> tuple[int, int]:
        """On Expedition's route the seed chooses the level, yet the planes must keep one size."""
        game = self._new_game(seed=0)
        levels = [game.levels[game.campaign.level_index]]
        if isinstance(game.campaign, Expedition) and game.campaign.route:
            levels = list(game.levels)
        return max(level.width for level in levels), max(level.height for level in levels)

    def observation_space(self) -> spaces.Space[Any]:
        width, height = self._size
        return spaces.Box(0, np.iinfo(np.uint8).max, (planes.COUNT, height, width), np.uint8)

    def start(self, seed: int) -> None:
        self.current = Episode(self._new_game(seed))
        stage = self.current.stage
        self.observers = {seat: Observer(stage, seat, self._size) for seat in self.seats}
        self._show_the_episode()

    def _show_the_episode(self) -> None:
        """Have the spectator, if there is one, start afresh from the episode as it stands."""
        if self._spectator:
            self._spectator.watch(self.current.game)
            self.current.on_tick = self._spectator.tick

    def step(self, actions_by_seat: Mapping[int, int]) -> list[Event]:
        events = self.current.step(actions_by_seat, self.frame_skip)
        if self.render_mode == "human":
            self.render()
        return events

    @property
    def is_out_of_time(self) -> bool:
        return self.current.stage.tick >= self._max_ticks and not self.current.is_decided

    def info(self, seat: int, events: list[Event]) -> dict[str, Any]:
        stage = self.current.stage
        player = stage.players[seat]
        return {
            "events": events,
            "slot": player.slot,
            "score": player.career.score,
            "tick": stage.tick,
            "outcome": stage.outcome,
        }

    def render(self) -> Observation | None:
        if self.render_mode is None:
            return None
        if self._spectator is None:
            from tanks3d.ui.spectator import Spectator

            has_a_window = self.render_mode == "human"
            self._spectator = Spectator(self._camera, self._picture_size, has_a_window)
            self._show_the_episode()
        if self.render_mode == "human":
            self._spectator.show()
            return None
        return np.asarray(self._spectator.picture())

    def restore(self, clone: Clone) -> None:
        self.current.restore(clone)
        self._show_the_episode()

    def close(self) -> None:
        if self._spectator:
            self._spectator.close()
            self._spectator = None
            self.current.on_tick = None


class HasEpisodes:
    """The methods that both environments have, beyond those of their libraries."""

    episodes: Episodes

    def clone_state(self) -> Clone:
        """The episode as it stands, for a search to come back to."""
        return self.episodes.current.clone()

    def write_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the episode so far as a replay, which `tanks3d replay` shows."""
        self.episodes.current.write_replay(Path(path))

    def render(self) -> Any:
        return self.episodes.render()

    def close(self) -> None:
        self.episodes.close()
