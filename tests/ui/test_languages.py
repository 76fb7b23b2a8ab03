"""Every screen under a made-up language that is 40% longer than English."""

import re
from gettext import NullTranslations

import pytest

from tanks3d.text import use_translations
from tests.storage.test_finding_grids import stage
from tests.ui.test_flow import ONE_TARGET, win


class Longer(NullTranslations):
    def gettext(self, message):
        if message.startswith("«"):
            return message
        length = len(re.sub(r"\{\w+\}", "", message))
        return f"«{message}{'e' * max(round(length * 0.4) - 2, 0)}»"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@pytest.fixture
def reader(user):
    """Reads the screen, and fails on English that was not translated or text that is cut short."""
    use_translations(Longer())
    allowed = re.compile(r"Enter|Esc|Tab|Del|Ctrl|Alt|Cmd|BACK|START|PgUp|PgDn|Untitled")

    def read(*names):
        user.app.redraw()
        page = " ".join(user.texts())
        assert not re.search(r"«[^»]*…(?!e*»)", page), page
        while (shorter := re.sub(r"«[^«»]*»", "", page)) != page:
            page = shorter
        for name in names:
            page = page.replace(name, "")
        assert not re.findall(r"[A-Za-z]{3,}", allowed.sub("", page)), page

    yield read
    use_translations(NullTranslations())


def choose(user, *labels):
    user.choose(*map(Longer().gettext, labels))


@pytest.mark.parametrize(
    "path",
    [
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
    ],
)
def test_menus(user, reader, path):
    choose(user, *filter(None, path.split("/")))
    reader()


def test_every_mode_and_every_page_of_the_field_guide(user, reader):
    choose(user, "Play")
    for card in user.screen.cards:
        for _ in user.screen.items():
            reader(*(level.name for level in card.pack.levels))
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
