import numpy as np
import pytest

from tanks3d.levels.collection import library
from tanks3d.text import tr
from tests.storage.test_finding_grids import lines, numbers, stage
from tests.storage.test_legends import enlarged, in_our_symbols, marked


@pytest.fixture
def importing(user, tmp_path, monkeypatch):
    def importing(**files):
        (folder := tmp_path / "theirs").mkdir()
        monkeypatch.chdir(folder)
        for name, text in files.items():
            (folder / name).write_text(text)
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

    press("up", "a")
    assert "Still to be named: Z" in user.app.notices
    assert "2 of 2" in user.texts()
    press("a", "right", "right", "a", "down", "down", "a")
    assert [row[:2] for row in imported(user)[1][8:10]] == ["..", "##"]


def test_levels_that_need_no_legend_can_be_read_alone(user, importing):
    importing(a=lines(in_our_symbols(stage(0))), b=lines(stage(1)))
    user.choose("Read only the 1 that needs no legend")
    assert imported(user) == [in_our_symbols(enlarged(stage(0)))]
