"""Fire is still being tapped when a stage ends, and "back" is as near the thumb."""

from dataclasses import replace

import pytest

from tanks3d.match.modes import BATTLE, EXPEDITION, RICOCHET, VERSUS
from tanks3d.match.sources import Script
from tanks3d.rules.battle.world import Verdict
from tanks3d.rules.buttons import RESIGN
from tanks3d.rules.game import Outcome
from tests.rules.test_versus import FLAT
from tests.support import WALLED
from tests.ui.test_online import game_of, hosting, joining, network, until  # noqa: F401

MASHED = ("space", "escape", "enter", "s", "d")


def mash_until(user, screen):
    for _ in range(200):
        if user.on == screen:
            return
        user.tap("space")
        user.wait(1, fps=4)
    raise AssertionError(f"still on {user.on}")


def win(stage):
    stage.decide(Verdict(Outcome.WON, 1))


def lose(stage):
    stage.decide(Verdict(Outcome.BASE_LOST, 0))


def lose_at_ricochet(stage):
    stage.decide(Outcome.LIVES_LOST, 1)


@pytest.mark.parametrize(
    ("mode", "levels", "end", "screen"),
    [
        (EXPEDITION, (WALLED, WALLED), win, "UpgradeChoice"),
        (BATTLE, (WALLED,), win, "EndingScreen"),
        (BATTLE, (WALLED,), lose, "GameOverScreen"),
        (RICOCHET, RICOCHET.levels(None).levels[:1], lose_at_ricochet, "BonusResult"),
    ],
)
def test_a_screen_that_follows_play_takes_nothing_until_the_buttons_rest(
    user, mode, levels, end, screen
):
    end(user.start(*levels, mode=mode).stage)
    mash_until(user, screen)
    opened, selected = user.screen, user.screen.cursor.place
    for control in MASHED * 2:
        user.tap(control)
        user.wait(1, fps=3)
    assert (user.screen, user.screen.cursor.place) == (opened, selected)
    user.rest()
    user.tap("escape")
    assert opened in user.app.screens, "back closes nothing"


def test_a_won_match_is_not_played_again_by_a_last_shot(user):
    game = user.start(FLAT, mode=VERSUS, players=2)
    standing = game.campaign.snapshot()
    game.campaign.restore(replace(standing, winners=(1, 1)))
    user.screen.show_new_stage(introduced=False)
    win(game.stage)
    user.screen.flow.notes.clear()
    mash_until(user, "Standings")
    for _ in range(16):
        user.tap("space")
        user.wait(1, fps=3)
    assert "Rematch" in user.texts()


def test_back_on_the_tally_does_not_begin_the_next_stage(user, plug):
    pad, game = plug(), user.start(WALLED, WALLED)
    win(game.stage)
    user.wait_for("TallyScreen")
    user.rest()
    pad.tap("b")
    user.wait(1)
    assert (user.on, game.campaign.number) == ("PauseScreen", 1)


def test_back_at_game_over_keeps_a_guest_in_the_game(user, network, plug):  # noqa: F811
    pad, host = plug(), joining(user, network, game_of(BATTLE, WALLED))
    host.runner.sources[0] = Script([RESIGN] * 99)
    user.wait_for("GameOverScreen")
    user.rest()
    pad.tap("b")
    user.tap("escape")
    user.wait(10, fps=10)
    assert (user.on, host.session.table.places[1].holder) == ("GameOverScreen", "guest")


def test_back_at_game_over_leaves_the_host_its_retry(user, network):  # noqa: F811
    _, guest = hosting(user, network)
    user.choose("Choose a game", "Start")
    until(user, lambda: guest.runner and guest.game.stage.tick > 10)
    user.screen.runner.sources[0] = Script([RESIGN] * 99)
    user.wait_for("GameOverScreen")
    user.rest()
    user.tap("escape", "escape")
    user.choose("Try again")
    until(user, lambda: guest.game.campaign.retries == 1)
