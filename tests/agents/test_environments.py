import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

from tanks3d.env import BOT, actions, parallel_env
from tanks3d.match.digest import digest
from tanks3d.match.playback import Playback
from tanks3d.rules.game import Outcome
from tests.support import skip_unless

NAME = "tanks3d.env:tanks3d/Battle-v0"


def made(**options):
    return gymnasium.make(NAME, **options).unwrapped


def played(env, seed, steps, choices=None):
    """Each step's observation and reward, for random actions."""
    steps_seen = []
    for action in np.random.default_rng(seed).choice(choices or actions.COUNT, steps):
        observation, reward, terminated, *_ = env.step(action)
        steps_seen.append((observation.tobytes(), reward))
        if terminated:
            break
    return steps_seen


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", ["battle", "expedition", "versus", "onslaught"])
def test_gymnasium_s_own_checks_pass(mode):
    check_env(made(mode=mode), skip_render_check=True)


@pytest.mark.parametrize(("mode", "players"), [("battle", 4), ("versus", 2)])
def test_pettingzoo_s_own_checks_pass(mode, players):
    env = parallel_env(mode=mode, players=players, max_ticks=200)
    parallel_api_test(env, num_cycles=100)
    assert len(env.possible_agents) == players


def test_a_vector_environment_plays_on_through_the_ends_of_episodes():
    envs = gymnasium.make_vec(NAME, 2, max_ticks=40)
    envs.reset(seed=0)
    truncations = [envs.step([actions.UP, actions.SHOOT])[3].all() for _ in range(22)]
    assert truncations.count(True) == 2


def test_the_same_seed_and_actions_give_the_same_episode():
    def episode(seed):
        env = made()
        env.reset(seed=seed)
        return played(env, 0, 150)

    assert episode(1) == episode(1) != episode(2)


@pytest.mark.parametrize("choices", [None, [BOT]])
def test_a_restored_state_has_the_same_future_every_time(choices):
    env = made(players=2)
    env.reset(seed=3)
    played(env, 0, 60, choices)
    state = env.clone_state()
    future = played(env, 1, 60, choices)
    for _ in range(2):
        env.restore_state(state)
        assert played(env, 1, 60, choices) == future


def test_the_reward_counts_kills_deaths_and_the_win_and_the_replay_ends_alike(tmp_path):
    env = made(difficulty="easy")
    env.reset(seed=1)
    rewards = [reward for _, reward in played(env, 0, 5000, [BOT])]
    stage = env.episodes.current.stage
    career = stage.players[0].career
    assert stage.outcome is Outcome.WON
    assert sum(rewards) == career.kills - career.deaths + 10
    env.write_replay(tmp_path / "episode.t3r")
    playback = Playback(tmp_path / "episode.t3r")
    playback.seek(stage.tick)
    assert digest(playback.game.stage.facts()) == digest(stage.facts())


def test_shooting_the_eagle_ends_the_episode_at_a_cost():
    env = made()
    env.reset(seed=0)
    steps = played(env, 0, 400, [actions.RIGHT + actions.SHOOT])
    assert (len(steps) < 400, steps[-1][1]) == (True, -10)


def test_a_wrong_option_is_named():
    with pytest.raises(ValueError, match="difficulty must be one of"):
        made(difficulty="brutal")


def run_python(code):
    command = [sys.executable, "-c", f"import gymnasium, sys\n{code}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_panda_is_imported_only_to_draw_and_then_draws_the_real_picture():
    result = run_python(
        f"env = gymnasium.make({NAME!r}, render_mode='rgb_array', size=(320, 180))\n"
        "env.reset(seed=0); env.step(1)\n"
        "print('panda3d' in sys.modules)\n"
        "first = env.render()\n"
        "for _ in range(30): env.step(1)\n"
        "print(first.shape, first.std() > 20, (first != env.render()).any())"
    )
    skip_unless("OpenGL" not in result.stderr, result.stderr)
    assert result.stdout.splitlines() == ["False", "(180, 320, 3) True True"], result.stderr
