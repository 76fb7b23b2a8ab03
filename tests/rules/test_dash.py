from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tanks3d.rules.buttons import command_from_letters
from tanks3d.rules.dash.course import BLOCK, TANK_HEIGHT, TANK_WIDTH, Course, DashRules
from tanks3d.rules.dash.stage import Happening, Stage
from tanks3d.rules.game import Outcome
from tests.invariants import check_dash


def stage_of(*rows, **rules):
    stage = Stage(Course("", "", tuple(row.ljust(30, ".") for row in rows)), DashRules(**rules))
    stage.step([0])
    return stage


def play(stage, ticks, letters=""):
    return [
        event.what for _ in range(ticks) for event in stage.step([command_from_letters(letters)])
    ]


def test_a_jump_slows_peaks_near_three_tank_heights_and_takes_about_48_ticks():
    stage, heights = stage_of("s"), []
    play(stage, 1, "U")
    while not stage.body.grounded:
        heights.append(stage.body.y)
        play(stage, 1, "U" * (len(heights) == 20))  # a second press, in the air
    assert 2.7 < max(heights) / TANK_HEIGHT < 3
    assert 46 <= len(heights) <= 50
    assert heights[1] - heights[0] > heights[15] - heights[14] > 0


def test_a_ceiling_stops_the_rise():
    stage = stage_of("####", "", "s")
    assert play(stage, 30, "U") == [Happening.JUMPED, Happening.BUMPED, Happening.LANDED]


def test_the_sides_hold_the_tank_in():
    stage = stage_of("...s")
    play(stage, 60, "LU")
    assert stage.body.x == 0
    play(stage, 300, "R")
    assert stage.body.x == 30 * BLOCK - TANK_WIDTH


@pytest.mark.parametrize(("late", "jumps"), [(0, True), (5, True), (6, False)])
def test_a_jump_just_after_an_edge_counts(late, jumps):
    stage = stage_of("s", "##", *[""] * 9)
    while stage.body.grounded:
        play(stage, 1, "R")
    play(stage, late, "R")
    assert (Happening.JUMPED in play(stage, 2, "U")) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(1, True), (7, True), (8, False)])
def test_a_jump_just_before_landing_counts(early, jumps):
    rehearsal, ticks = stage_of("s", "", "", ""), 1
    while not play(rehearsal, 1):
        ticks += 1
    stage = stage_of("s", "", "", "")
    play(stage, ticks - early)
    assert (Happening.JUMPED in play(stage, 20, "U")) == jumps


def test_spikes_kill_and_input_is_dead_while_dying():
    stage = stage_of("s..^..g")
    assert play(stage, 200, "R") == [Happening.DIED]
    assert (stage.outcome, stage.over, stage.body.x < 3 * BLOCK) == (Outcome.LIVES_LOST, True, True)


def test_the_clock_runs_from_the_first_button_to_the_goal():
    stage = stage_of("s.....g")
    play(stage, 100)
    play(stage, 100, "R")
    assert (stage.outcome, stage.ticks_taken) == (Outcome.WON, 28)


@given(st.integers(1, 256), st.integers(32, 8192), st.integers(0, 40))
def test_from_any_height_at_any_speed_it_lands_exactly_on_a_thin_ledge(gravity, fastest, drop):
    stage = stage_of("s", *[""] * drop, "##", "", "", gravity=gravity, fastest_fall=fastest)
    while not stage.body.grounded:
        play(stage, 1)
    assert (stage.body.y, stage.body.rise) == (3 * BLOCK, 0)


@given(st.integers(0, 10**6), st.integers(32, 4096), st.integers(32, 4096))
def test_the_tank_is_never_inside_a_block(seed, run_speed, jump_speed):
    dice = Random(seed)
    rows = ["".join(dice.choices(".#", (9, 1), k=30)) for _ in range(12)]
    stage = stage_of(*rows, "", "s", run_speed=run_speed, jump_speed=jump_speed)
    for _ in range(60):
        command = dice.randrange(32)
        for _ in range(dice.randrange(12)):
            stage.step([command])
            check_dash(stage)
