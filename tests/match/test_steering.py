import pytest

from tanks3d.match.clock import FixedClock
from tanks3d.match.steering import Steering
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP
from tests.support import OPEN, arena, play


class Driver(Steering):
    def __init__(self, stars=0):
        super().__init__()
        self.stage = arena(OPEN, stars=stars)
        self.tank = self.stage.players[0]
        self.stage.traffic.put(self.tank, 96, 96)

    def run(self, ticks):
        """Returns the facing of each shot."""
        events = []
        for _ in range(ticks):
            steps_now = bool(self.tank.pace[self.stage.tick & 7])
            events += self.stage.step([self.tank_command(self.tank.facing, steps_now)])
        return [event.facing for event in events if event.what is Happening.SHOT]


def test_the_last_direction_pressed_wins_and_the_earlier_one_comes_back():
    driver = Driver()
    driver.press_direction("d", RIGHT)
    driver.press_direction("w", UP)
    driver.run(8)
    assert driver.tank.facing == UP
    driver.release("w")
    driver.run(2)
    assert driver.tank.facing == RIGHT


@pytest.mark.parametrize("phase", range(4))
def test_taps_between_two_ticks_turn_and_fire(phase):
    driver = Driver()
    play(driver.stage, phase)
    driver.press_direction("a", LEFT)
    driver.press_fire("f")
    driver.release("a")
    driver.release("f")
    assert driver.run(10) == [LEFT]
    assert driver.tank.x == 95


@pytest.mark.parametrize(
    ("repeats", "ticks", "shots"), [(True, 10, 1), (True, 120, 6), (False, 120, 1)]
)
def test_holding_fire(repeats, ticks, shots):
    driver = Driver(stars=2)
    driver.hold_to_fire = repeats
    driver.press_fire("f")
    assert min(len(driver.run(ticks)), 6) == shots


def test_riding_a_held_key_turns_once_and_up_is_forward():
    driver = Driver()
    driver.riding = True
    driver.press_direction("w", UP)
    driver.press_direction("d", RIGHT)
    driver.run(30)
    driver.release("d")
    driver.run(30)
    assert (driver.tank.facing, driver.tank.x > 135) == (RIGHT, True)
    driver.press_direction("d", RIGHT)
    driver.run(30)
    assert driver.tank.facing == DOWN


def test_an_orbited_camera_turns_the_keys_with_it():
    driver = Driver()
    driver.quarter_turns = 2
    driver.press_direction("w", UP)
    driver.run(4)
    assert driver.tank.facing == DOWN


@pytest.mark.parametrize("fps", [5, 24, 60, 144, 500])
def test_ten_seconds_are_600_ticks_at_any_frame_rate(fps):
    clock = FixedClock()
    assert sum(clock.ticks_due(1 / fps) for _ in range(10 * fps)) == 600


def test_a_stall_is_not_made_up_for():
    assert FixedClock().ticks_due(60) == 30
