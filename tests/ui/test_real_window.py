"""A real window under Xvfb, with real key presses from xdotool."""

import pytest

from tanks3d.match.saves import game_as_saved

KEYCODE_OF_US_W = "25"


def test_from_the_title_move_break_a_brick_change_camera_pause_and_quit(open_window):
    window = open_window()
    window.press("Return", "ModesScreen")
    window.press("Return", "PlayScreen")
    bricks = window.until(lambda state: state["phase"] == "live")["bricks by player"]
    window.xdotool("keydown", "Up")
    window.until(lambda state: state["y"] < 176)
    window.xdotool("keyup", "Up", "keydown", "Down")
    window.until(lambda state: state["y"] == 192)
    window.xdotool("keyup", "Down", "keydown", "Left")
    window.until(lambda state: state["x"] == 0)
    window.xdotool("keyup", "Left", "keydown", "Up")
    window.until(lambda state: state["y"] <= 170)
    window.xdotool("keyup", "Up", "key", "Right", "key", "space")
    window.until(lambda state: state["bricks by player"] < bricks)
    window.xdotool("key", "c")
    window.until(lambda state: state["camera"] == "flat")
    window.press("Escape", "PauseScreen")
    window.xdotool("key", "Up", "key", "Return")
    assert window.process.wait(30) == 0
    assert window.process.stderr.read() == ""


@pytest.mark.parametrize(("layout", "label"), [("fr", "Z"), ("ru", "Ц")])
def test_keys_go_by_position_and_losing_focus_pauses_and_lets_go(open_window, layout, label):
    window = open_window("play", "--practice", layout=layout)
    window.xdotool("keydown", KEYCODE_OF_US_W)
    assert window.until(lambda state: state["y"] < 190)["up key"] == label
    root = window.xdotool("search", "--maxdepth", "0", "").split()[0]
    window.xdotool("windowfocus", root)
    assert window.until(lambda state: state["screen"] == "PauseScreen")["held"] == []


def test_a_click_counts_while_a_modifier_is_held(open_window):
    window = open_window()
    window.xdotool("mousemove", "--window", window.id, "100", "130")
    window.xdotool("keydown", "Shift_L")
    window.until(lambda state: state["held"] == ["lshift"])
    window.xdotool("click", "1")
    window.until(lambda state: state["screen"] == "ModesScreen")


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 1), ("SIGHUP", 1), ("SIGINT", 130)])
def test_a_signal_in_the_middle_of_a_tick_saves_the_whole_game(
    open_window, user_folders, monkeypatch, name, status
):
    monkeypatch.setenv("SIGNAL_IN_A_TICK", name)
    window = open_window("play")
    window.xdotool("keydown", "Up")
    assert window.process.wait(30) == status
    (save,) = user_folders.glob("saves/*.t3r")
    assert game_as_saved(save).stage.players[0].y < 190


@pytest.mark.parametrize("quality", ["fast", "high"])
def test_a_window_of_any_shape_is_drawn_without_complaint(open_window, quality):
    window = open_window("edit", "--quality", quality)
    for size in ([40, 40], [1, 700], [900, 1], [1, 1], [320, 240]):
        window.xdotool("windowsize", window.id, *map(str, size))
        window.until(lambda state: state["size"] == size)  # noqa: B023
    window.process.terminate()
    window.process.wait(30)
    assert window.process.stderr.read() == ""


def test_the_window_comes_back_with_its_size_and_place_also_from_fullscreen(open_window):
    window = open_window(size=None, managed=True)
    assert window.until(lambda state: state["settled"])["size"] == [1024, 576]
    window.xdotool("windowsize", window.id, "700", "400", "windowmove", window.id, "60", "90")
    moved = window.until(lambda state: state["size"] == [700, 400] and state["place"][0] < 70)
    for size in ([1024, 768], [700, 400]):
        window.xdotool("key", "alt+Return")
        window.until(lambda state: state["size"] == size)  # noqa: B023
    assert window.state["screen"] == "TitleScreen"
    window.until(lambda state: state["settled"] and state["place"] == moved["place"])
    window.process.terminate()
    window.process.wait(30)
    again = open_window(size=None)
    assert again.until(lambda state: state["settled"] and state["place"] == moved["place"])[
        "size"
    ] == [
        700,
        400,
    ]


def test_the_pointer_hides_in_play_and_shows_in_menus(open_window):
    window = open_window("play", "--practice")
    window.until(lambda state: state["pointer hidden"])
    window.press("Escape", "PauseScreen")
    window.until(lambda state: not state["pointer hidden"])


def test_after_continue_a_new_game_from_the_title_is_on_the_same_packs_board(open_window):
    window = open_window("play")
    window.until(lambda state: state["phase"] == "live")
    window.process.terminate()
    window.process.wait(30)
    window = open_window("play", "--continue")
    window.xdotool("key", "Up", "key", "Up")
    window.press("Return", "TitleScreen")
    window.xdotool("key", "Down")
    window.press("Return", "ModesScreen")
    window.press("Return", "PlayScreen")
    assert window.state["board"] == "battle/classic/campaign"


def test_a_versus_match_on_two_keyboards_and_two_pads_from_the_title_to_the_rematch(
    open_window, tmp_path
):
    """An early sudden death decides it."""
    rules = tmp_path / "short.toml"
    rules.write_text(
        "[battle]\nafter_win_ticks = 10\n[versus]\nrounds_to_win = 1\nsudden_death_seconds = 3"
    )
    window = open_window("--rules", rules)
    window.press("Return", "ModesScreen")
    window.xdotool("key", "Right", "key", "Right", "key", "Right")
    window.press("Return", "SeatsScreen")
    window.xdotool("key", "space")
    window.until(lambda state: len(state["seated"]) == 2)
    for pad in (1, 2):
        window.pad(pad, "", False)
        window.until(lambda state: state["pads"] == pad)  # noqa: B023
        window.pad(pad, "a", True)
        window.until(lambda state: len(state["seated"]) == 2 + pad)  # noqa: B023
        window.pad(pad, "a", False)
    assert window.state["seated"] == {"p1": 0, "p2": 1, "pad1": 2, "pad2": 3}
    window.press("Return", "PlayScreen")
    window.xdotool("keydown", "s", "keydown", "Up")
    window.pad(1, "left", True)
    window.pad(2, "down", True)
    window.until(lambda state: state.get("facings") == [2, 0, 3, 2])
    window.xdotool("keyup", "s", "keyup", "Up")
    window.pad(1, "left", False)
    window.pad(2, "down", False)
    window.until(lambda state: state["screen"] == "DecidingShot", seconds=60)
    window.until(lambda state: state["first choice"] == "Rematch", seconds=120)
    window.xdotool("sleep", "0.6")
    window.press("Return", "PlayScreen")
    assert (window.state["round"], window.state["facings"]) == (1, [1, 3, 1, 3])


def test_a_game_that_is_hosted_from_the_command_line_starts(open_window):
    window = open_window("host", "--lan", "--players", "3")
    window.until(lambda state: state.get("first choice") == "Start")
    window.xdotool("key", "Return")
    window.until(lambda state: "Lobby" not in state["screen"])
    window.press("Escape", leads_to="PauseScreen")
