import numpy as np
import pytest

from tanks3d.levels.collection import library
from tanks3d.text import tr
from tests.storage.test_finding_grids import lines, numbers, stage
from tests.storage.test_legends import enlarged, in_our_symbols, marked


@pytest.fixture
def importing(user, tmp_path, monkeypatch):
    def importing(readme="1 - brick, 2 - steel, 3 - water, 4 - trees, 5 - ice", **files):
        (folder := tmp_path / "theirs").mkdir()
        monkeypatch.chdir(folder)
        for name, text in files.items():
            (folder / name).write_text(text)
        (folder / "README.md").write_text(readme)
        path = "Levels", "Load levels", "Import from a file…", "Use this whole folder"
        user.choose(*map(tr, path))
        user.wait_for("LegendScreen")

    return importing


def imported(user):
    user.wait_for("TextPrompt")
    user.tap("enter")
    user.wait_for("StageChoice")
    return [level.cells for level in library.resolve("theirs").levels]


def test_one_legend_and_each_stages_own_scale_serve_a_whole_folder(user, importing):
    stages = [stage(0), stage(1, 15, 13), enlarged(stage(2))]
    importing(a=f"stages = {[numbers(rows) for rows in stages[:2]]}", b=lines(stages[2]))
    user.choose("Read 3 stages")
    assert imported(user) == [
        *(in_our_symbols(enlarged(rows)) for rows in stages[:2]),
        in_our_symbols(stages[2]),
    ]


def test_the_picture_follows_each_choice_and_going_back_undoes_one(user, importing):
    importing(a=lines(stage(0)))
    user.select("1")

    def picture():
        return user.look()[100:370, 540:800]

    before = picture()
    user.tap("enter", "arrow_right", "arrow_right")
    assert "1 is: Water" in user.texts()
    assert np.abs(picture() - before).mean() > 5
    user.tap("escape")
    assert np.abs(picture() - before).mean() < 1


def test_a_pad_names_a_part_tile_and_nothing_is_read_until_all_is_named(user, importing, plug):
    importing(a=lines(stage(0)), b=lines(marked(stage(0), Z=[(0, 4)])))
    pad = plug()

    def press(*buttons):
        for button in buttons:
            pad.tap(button)
            user.wait(1)

    user.select("Z")
    assert "2 of 2" in user.texts()
    while "?" not in [item.value for item in user.app.screens[-1].items()]:
        press("left")
    user.choose("Read 2 stages")
    assert "Still to be named: Z" in user.app.notices
    press("a", "right", "right", "a")
    user.choose("Read 2 stages")
    assert [row[:2] for row in imported(user)[1][8:10]] == ["..", "##"]


def test_the_window_offers_a_mark_that_fills_a_tile(user, importing):
    importing(a=lines(marked(enlarged(stage(0)), Z=[(0, 8)])))
    user.select("Z")
    user.tap("enter")
    while "Z is: Trees, fills a tile" not in user.texts():
        user.tap("arrow_left")
    user.tap("enter")
    user.choose("Read 1 stage")
    assert [row[:2] for row in imported(user)[0][8:10]] == ["%%", "%%"]


def test_the_symbols_of_one_picture_are_mended_in_one_row(user, importing):
    corners = [(0, 0), (4, 0), (8, 0)]
    steps = {"A": (0, 0), "B": (1, 0), "C": (0, 1), "D": (1, 1)}
    parts = {part: [(x + dx, y + dy) for x, y in corners] for part, (dx, dy) in steps.items()}
    importing(a=lines(marked(enlarged(stage(0)), **parts)))
    user.select("A (+3)")
    user.tap("enter")
    while "A (+3) is: Ice" not in user.texts():
        user.tap("arrow_right")
    user.tap("enter")
    user.choose("Read 1 stage")
    assert [row[:6] for row in imported(user)[0][:2]] == ["--..--"] * 2


def test_an_unsure_guess_comes_first_and_is_marked_until_it_is_mended(user, importing):
    importing(a=lines(marked(stage(0), Z=[(0, 4)])))
    assert user.app.screens[-1].items()[4].label == "Z"
    assert user.texts().count("?") == 1
    user.select("Z")
    user.tap("arrow_right")
    assert "?" not in user.texts()


def test_levels_that_need_no_legend_can_be_read_alone(user, importing):
    importing(a=lines(in_our_symbols(stage(0))), b=lines(stage(1)))
    user.choose("Read only the 1 that needs no legend")
    assert imported(user) == [in_our_symbols(enlarged(stage(0)))]
