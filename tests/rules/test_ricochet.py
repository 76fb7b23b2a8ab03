from dataclasses import replace
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tanks3d.rules.buttons import FIRE, pointing_at
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import FINE
from tanks3d.rules.ricochet.flight import CATCH_FROM, HIGH, RADIUS, Shell
from tanks3d.rules.ricochet.stage import Happening, Stage
from tanks3d.rules.ricochet.tables import RicochetRules, Wall
from tests.invariants import check_ricochet

PLAIN = RicochetRules(splitter_percent=0, burst_percent=0)
OUT_OF_THE_WAY = "9@..........."
speeds, leans = st.integers(2, 128), st.integers(-224, 224)


def stage_of(*rows, **changes):
    return Stage(Wall("", "", rows), replace(PLAIN, **changes))


def add_shell(stage, x, y, lean, upwards):
    stage.shells.append(Shell(x * FINE, y * FINE))
    stage.shells[-1].aim(lean, stage.speed, upwards)
    return stage.shells[-1]


def play(stage, ticks, command=0):
    return [event for _ in range(ticks) for event in stage.step([command])]


@given(speeds, st.integers(0, 10**6))
def test_no_shell_is_ever_inside_a_block(speed, seed):
    dice = Random(seed)
    rows = ["".join(dice.choices(".@19sb", (9, 2, 2, 2, 1, 1), k=13)) for _ in range(12)]
    stage = stage_of(*rows, speed=speed, stock=30, endless=seed % 3 == 0, row_ticks=40)
    for tick in range(500):
        stage.step([pointing_at(dice.randrange(208)) | FIRE * (tick % 14 == 0)])
        check_ricochet(stage)


@given(speeds, leans, st.integers(10, 198))
def test_no_shell_gets_through_a_wall_whose_blocks_touch_only_at_corners(speed, lean, x):
    stage = stage_of("9............", "." * 13, "@.@.@.@.@.@.@", ".@.@.@.@.@.@.", speed=speed)
    shell = add_shell(stage, x, 60, lean, upwards=True)
    for _ in range(200):
        stage.step([0])
        assert shell.y - RADIUS >= 3 * HIGH


@given(speeds, leans, st.integers(-18, 18), st.sampled_from([20, 104, 188]), st.integers(0, 255))
def test_no_shell_passes_through_the_deflector_however_both_move(
    speed, lean, offset, target, early
):
    stage = stage_of(OUT_OF_THE_WAY, speed=speed)
    shell = add_shell(stage, 104 + offset, 0, lean, upwards=False)
    shell.y = CATCH_FROM - 1 - early * shell.dy // 256
    shell.x -= early * shell.dx // 256
    stage.step([pointing_at(target)])
    assert shell.dy < 0


def test_the_middle_sends_it_straight_up_and_the_ends_ever_wider():
    sideways = []
    for offset in (-20, -10, 0, 10, 20):
        stage = stage_of(OUT_OF_THE_WAY)
        shell = add_shell(stage, 104 + offset, 170, 0, upwards=False)
        play(stage, 10)
        sideways.append(shell.dx)
    assert sideways[2] == 0
    assert sideways == sorted(set(sideways))


@given(speeds, leans)
def test_a_trapped_shell_does_not_bounce_for_ever(speed, lean):
    stage = stage_of(OUT_OF_THE_WAY, "@" * 13, "." * 13, "@" * 13, speed=speed)
    add_shell(stage, 104, 20, lean, upwards=True)
    play(stage, 1202 * max(18 // speed, 1))
    assert (stage.shells, stage.stock) == ([], 6)


def test_a_block_takes_its_hits_gives_its_points_and_the_last_one_wins():
    stage = stage_of("......3......", "......~......", "......-......")
    hits = [event.what for event in play(stage, 600, FIRE) if event.y < 30]
    assert hits == [Happening.CHIPPED, Happening.CHIPPED, Happening.BROKEN]
    assert (stage.outcome, stage.score) == (Outcome.WON, 30)


def test_only_an_ordinary_shell_splits():
    for ordinary, count in ((True, 4), (False, 1)):
        stage = stage_of("9.....s......", split_count=4)
        add_shell(stage, 104, 20, 0, upwards=True).ordinary = ordinary
        play(stage, 10)
        assert [shell.ordinary for shell in stage.shells] == [False] * count


def test_a_burst_block_gives_rapid_free_shots_from_the_moving_tank():
    stage = stage_of("9@....b......")
    add_shell(stage, 104, 12, 0, upwards=True)
    shots = [event.x for event in play(stage, 160, 2) if event.what is Happening.SHOT]
    assert (len(shots), len(set(shots)) > 2, stage.stock) == (13, True, 5)


def test_the_last_shell_past_the_bottom_loses():
    stage = stage_of(OUT_OF_THE_WAY, stock=1)
    play(stage, 1, FIRE)
    events = play(stage, 200, 2)
    assert (events[-1].what, stage.outcome) == (Happening.LOST, Outcome.LIVES_LOST)


def test_endless_is_lost_when_a_block_crosses_the_red_line():
    stage = stage_of(OUT_OF_THE_WAY, endless=True, row_ticks=30)
    play(stage, 600)
    assert (stage.outcome, stage.rows_added, stage.stock > 0) == (Outcome.LIVES_LOST, 17, True)
