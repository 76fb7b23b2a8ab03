from random import Random

import pytest

CONTROLS = [
    *["enter", "arrow_down", "arrow_up", "space", "mouse1"] * 5,
    *["arrow_left", "arrow_right", "pad1 a", "pad2 down", "escape"] * 2,
    *"wasdcpmtrbzynk0123456789",
    *(
        "f2",
        "tab",
        "delete",
        "page_down",
        "mouse3",
        "wheel_up",
        "wheel_down",
        "lcontrol",
        "pad1 start",
    ),
]


def poke_around(user, seed, steps):
    dice, seen = Random(seed), set()
    for _ in range(steps):
        if not user.app.screens:
            user.relaunch()
        seen.add(user.on)
        roll, devices = dice.random(), user.app.devices
        if roll < 0.7:
            for control in dice.choices(
                CONTROLS, k=dice.choice((1, 1, 3))
            ):  # some within one frame
                devices.press(control)
                devices.release(control)
        elif roll < 0.78:
            dice.choice((devices.press, devices.release, devices.release))(dice.choice(CONTROLS))
        elif roll < 0.94:
            user.point(dice.uniform(-20, 1300), dice.uniform(-20, 740))
        else:
            user.send(*dice.choice([("type", dice.choice("a7 /\b\0坦")), ("interrupted",)]))
        user.wait(1, fps=dice.choice((60, 60, 5)))
    return seen


@pytest.mark.parametrize("seed", range(2))
def test_random_input_wanders_through_the_screens_without_a_crash(
    user, seed, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert len(poke_around(user, seed, 600)) > 2
