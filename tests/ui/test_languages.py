"""The screens in each language: nothing is left in English, and nothing is cut short."""

import re

import pytest

from tanks3d.languages import LANGUAGES
from tanks3d.text import tr
from tests.storage.test_finding_grids import stage
from tests.support import skip_unless
from tests.ui.test_flow import ONE_TARGET, win
from tools.translate import TRANSLATED

LATIN_EVERYWHERE = re.compile(
    r"Enter|Esc|Tab|Del|Ctrl|Alt|Cmd|Back|Start|PgUp|PgDn|Language|English|zip|nes", re.IGNORECASE
)


@pytest.fixture(params=TRANSLATED)
def reader(request, user):
    from tanks3d.ui.toolkit.fonts import can_write

    skip_unless(can_write(LANGUAGES[request.param]), "needs a font for it")
    user.app.change_settings(language=request.param)

    def read(*names):
        user.app.redraw()
        page = " ".join(user.texts())
        assert not user.app.overlay.canvas.cut_short
        for name in names:
            page = page.replace(name, "")
        assert not re.findall(r"[A-Za-z]{3,}", LATIN_EVERYWHERE.sub("", page)), page

    return read


def choose(user, *labels):
    user.choose(*map(tr, labels))


def test_the_language_changes_at_once_and_is_remembered(user):
    user.choose("Settings")
    user.tap("arrow_left")
    assert "НАСТРОЙКИ" in user.texts()
    user.relaunch()
    assert "Играть" in user.texts()


def test_chinese_is_neither_offered_nor_taken_from_the_system_without_a_font(user, monkeypatch):
    from tanks3d.ui.toolkit import fonts

    monkeypatch.setattr(fonts, "_EAST_ASIAN", ())
    monkeypatch.setattr(fonts, "_file_with", fonts._file_with.__wrapped__)
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    user.relaunch()
    user.choose("Settings")
    offered = []
    for _ in range(3):
        user.tap("arrow_right")
        offered.append(user.app.settings.language)
    assert offered == ["en", "ru", "auto"]


MENUS = [
    "",
    "Settings",
    "Settings/Controls",
    "Settings/Gamepad",
    "Play/Players",
    "Play/Rules",
    "Play/High scores",
    "Levels",
    "Levels/Mods",
    "Levels/My packs",
    "Levels/Load levels",
    "Replays",
    "Levels/Level editor",
]


def test_menus(user, reader):
    for path in MENUS:
        choose(user, *filter(None, path.split("/")))
        reader()
        user.app.back_to_first_screen()


def test_every_mode_and_every_page_of_the_field_guide(user, reader):
    choose(user, "Play")
    for _ in user.screen.cards:
        for _ in user.screen.items():
            reader()
            user.tap("arrow_down")
        user.tap("arrow_right")
    user.tap("escape")
    choose(user, "Field guide")
    for _ in range(5):
        for _ in user.screen.items():
            reader()
            user.tap("arrow_down")
        user.tap("arrow_right")


def test_the_editors_menus(user, reader):
    choose(user, "Levels", "Level editor")
    user.tap("escape")
    reader()
    choose(user, "Level details")
    reader()


def test_a_game_from_its_start_to_its_ending(user, reader):
    game = user.start(ONE_TARGET, players=2)
    reader("Open")
    user.tap("escape")
    reader("Open")
    user.tap("escape")
    win(user, game.stage)
    user.wait(12, fps=4)
    reader()
    user.wait_for("EndingScreen")
    reader()


def test_the_legend_and_its_picker(user, reader, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1").write_text("\n".join(stage(0, 15, 13)))
    choose(user, "Levels", "Load levels", "Import from a file…", "Use this whole folder")
    user.wait_for("LegendScreen")
    for _ in range(3):
        user.tap("arrow_down")
        reader()
    user.tap("enter", "arrow_up")
    reader()
    user.tap("enter")
    reader()
