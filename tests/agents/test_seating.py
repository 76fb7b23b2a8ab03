import json
import runpy
from pathlib import Path

import pytest

from tanks3d.match.playback import Playback
from tests.support import tanks3d

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def simulate(folder, *arguments):
    return tanks3d("simulate", *arguments, PYTHONPATH=str(folder))


def test_the_hand_written_example_destroys_enemies_from_either_seat():
    seats = ["--agent", "1=hunter:act", "--agent", "2=hunter:act"]
    result = simulate(EXAMPLES, *seats, "--ticks", 2500, "--difficulty", "easy")
    assert json.loads(result.stdout)["score"] > 0


@pytest.mark.parametrize(
    ("last_words", "cause"),
    [
        ("1 / 0", 'mine.py", line 4, in act'),
        ("'north'", "returned 'north'. An action is a whole number from 0 to 9."),
    ],
)
def test_a_failing_agent_ends_the_run_with_the_cause_and_the_replay_is_kept(
    tmp_path, last_words, cause
):
    (tmp_path / "mine.py").write_text(
        f"asked = []\ndef act(planes):\n    asked.append(1)\n"
        f"    return 1 if len(asked) <= 10 else {last_words}\n"
    )
    result = simulate(tmp_path, "--agent", "1=mine:act", "--record", tmp_path / "kept.t3r")
    assert (result.returncode, cause in result.stderr) == (1, True), result.stderr
    playback = Playback(tmp_path / "kept.t3r")
    playback.seek(1000)
    assert playback.game.stage.tick == 40


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--agent", "1=nobody:act"], "no module named 'nobody'"),
        (["--agent", "1=hunter:act", "--mode", "dash"], "--agent goes with"),
        (["--agent", "hunter"], "SEAT=MODULE:NAME"),
    ],
)
def test_a_wrong_agent_is_refused_with_the_cause(arguments, cause):
    result = simulate(EXAMPLES, *arguments)
    assert (cause in result.stderr, "Traceback" in result.stderr) == (True, False)


def test_the_training_example_s_environment_gives_observations_of_its_own_space():
    env = runpy.run_path(str(EXAMPLES / "train.py"))["make_env"]()
    env.reset(seed=0)
    observations = [env.step(action)[0] for action in list(range(5)) * 20]
    assert all(observation in env.observation_space for observation in observations)
    assert (observations[0] != observations[-1]).any()


def test_the_example_view_draws_a_box_for_the_player_and_moves_it(user):
    from ursina import destroy, held_keys

    view = runpy.run_path(str(EXAMPLES / "own_view.py"))["Battle"]()
    try:
        view.ticks_due = 120
        view.update()
        box = view.boxes["tank", 0]
        before = box.z
        held_keys["up arrow"] = 1
        view.ticks_due = 20
        view.update()
        assert box.z > before
    finally:
        held_keys["up arrow"] = 0
        for entity in (*view.boxes.values(), view):
            destroy(entity)
