"""Words that did not fit a window of 800x450."""

import pytest

from tanks3d.ui.scenes.hud.facts import Card
from tanks3d.ui.scenes.hud.player_card import paint_player_card
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box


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


@pytest.mark.parametrize("team", ["Team 2", "Отряд 2"])
def test_a_team_number_shows_on_a_card_of_any_width(canvas, team):
    card = Card(0, "P1", 0, True, 0, team, stars=0, plates=0, shield=0, rounds=(0, 3))
    for width in range(120, 200, 4):
        paint_player_card(canvas, Box(0, 0, width, 58), card)
        assert canvas.written[-1] in (team, "2")
