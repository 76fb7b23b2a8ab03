"""Words that did not fit a window of 800x450."""

import pytest

from tanks3d.match.modes import VERSUS
from tanks3d.text import tr
from tanks3d.ui.toolkit import palette
from tests.rules.test_versus import FLAT


@pytest.fixture
def canvas(user, monkeypatch):
    """The canvas, with its letters as large as that window has them."""
    canvas = user.app.overlay.canvas
    monkeypatch.setattr(canvas, "scale", canvas.scale * 450 / 540)
    return canvas


def test_a_word_that_just_fits_its_line_is_not_broken(canvas):
    sentence = "The others join with it, or find the game on the same network."
    for end in range(len("The others"), len(sentence)):
        width = canvas.text_width(sentence[:end], palette.MEDIUM)
        assert " ".join(canvas.wrapped(sentence, palette.MEDIUM, width)) == sentence


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_team_number_shows(user, canvas, language):
    user.app.change_settings(language=language)
    user.start(FLAT, mode=VERSUS, players=4, bots={1, 2, 3})
    user.tap("4")
    assert {"2", tr("Team {number}", number=2)} & set(user.texts())
    assert not user.app.overlay.canvas.cut_short
