"""The play screen's drivers and flows in each pairing, and the table of modes."""

import pytest

from tanks3d.match.modes import BATTLE, MODES, VERSUS
from tanks3d.rules.level import ICE, TREES
from tanks3d.ui.menus import mode_table
from tanks3d.ui.scenes import lore
from tests.rules.test_versus import FLAT
from tests.support import WALLED, block
from tests.ui.test_online import game_of, hosting, joining, network, until  # noqa: F401

HOSTS_OWN = ["Copy the code", "Remove a guest", "Change the code", "Back to the lobby"]


def test_every_mode_has_a_row():
    assert mode_table.MODE_ROWS.keys() == MODES.keys()


def test_one_row_puts_a_mode_on_the_play_screen_and_the_hosts(user, network, monkeypatch):  # noqa: F811
    row = mode_table.MODE_ROWS["battle"]._replace(own_title="Practice run")
    monkeypatch.setitem(mode_table.MODE_ROWS, "battle", row)
    user.relaunch()
    user.choose("Play")
    assert "Practice run" in user.texts()
    user.tap("escape")
    hosting(user, network)
    user.choose("Choose a game")
    assert [card.title for card in user.screen.cards] == [
        "Practice run",
        "Expedition",
        "Onslaught",
        "Versus",
    ]


@pytest.mark.parametrize(
    ("side", "mode", "own_items"),
    [
        ("local", BATTLE, ["Restart stage", "Players"]),
        ("local", VERSUS, ["Players"]),
        ("host", BATTLE, ["Restart stage", *HOSTS_OWN]),
        ("host", VERSUS, ["Players", *HOSTS_OWN]),
        ("guest", BATTLE, ["Only watch"]),
        ("guest", VERSUS, ["Players", "Only watch"]),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_the_pause_menu_and_a_lost_focus_follow_the_driver_and_the_flow(
    user,
    network,  # noqa: F811
    side,
    mode,
    own_items,
):
    level = FLAT if mode is VERSUS else WALLED
    if side == "local":
        user.start(level, mode=mode, players=2)
    elif side == "guest":
        joining(user, network, game_of(mode, level))
    else:
        lobby, _ = hosting(user, network)
        lobby.session.arrange(lobby.plan.seating, 2)
        lobby.session.start(game_of(mode, level))
        until(user, lambda: user.on == "PlayScreen")
    user.send("interrupted")
    assert user.on == ("PauseScreen" if side == "local" else "PlayScreen")
    if user.on == "PlayScreen":
        user.tap("escape")
    labels = [item.label for item in user.screen.items()]
    assert labels[1 : labels.index("Photo mode")] == own_items


@pytest.mark.parametrize(("code", "name"), [(ICE, "ice"), (TREES, "trees")])
def test_ground_that_a_tank_drives_onto_gets_its_hint(user, code, name):
    stage = user.start(WALLED).stage
    hint = lore.TERRAIN[name].line
    user.wait(10, fps=10)
    assert hint not in " ".join(user.texts())
    stage.terrain.fill(block(8, 24, 2, 2), code)
    user.wait(5, fps=10)
    assert hint in " ".join(user.texts())
