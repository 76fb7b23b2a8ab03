"""What each reference picture of the interface shows. The 3D scene behind it is left out."""

from dataclasses import replace
from functools import partial

from tanks3d.languages import LANGUAGES
from tanks3d.text import tr
from tests.support import WALLED

_ONE_TARGET = replace(WALLED, roster=("basic",), enemy_spawns=((8, 19),))


def _menu(user, labels):
    user.choose(*map(tr, labels))


def _hud(user):
    user.start(replace(WALLED, roster=("basic",) * 12), players=2)


def _pause(user):
    _hud(user)
    user.tap("escape")


def _tally(user):
    stage = user.start(_ONE_TARGET, _ONE_TARGET).stage
    stage.freeze = 99
    user.wait(30)
    user.tap("space")
    user.wait_for("TallyScreen")
    user.wait(8, fps=4)


_WAYS_THERE = {
    "title": partial(_menu, labels=()),
    "play": partial(_menu, labels=("Play",)),
    "settings": partial(_menu, labels=("Settings",)),
    "field-guide": partial(_menu, labels=("Field guide",)),
    "editor": partial(_menu, labels=("Levels", "Level editor")),
    "hud": _hud,
    "pause": _pause,
    "tally": _tally,
}


def _screen(studio, language, go_there):
    go_there(studio.open_title(language))


SCENES = {
    f"screen-{name}-{language}": partial(_screen, language=language, go_there=go_there)
    for name, go_there in _WAYS_THERE.items()
    for language in LANGUAGES
}
"""By the picture's name: a function that arranges it in a `Studio`."""
