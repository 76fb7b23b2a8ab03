"""A stage's opening, last kill and victory are staged, and cost the player nothing."""

from dataclasses import replace
from math import dist

import pytest

from tanks3d.levels.collection import packs
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.rules.battle.actors import LIVE
from tanks3d.rules.game import Outcome, Setup
from tanks3d.ui.menus.starting import play_screen
from tanks3d.view.effects import bursts
from tests.support import WALLED

ONE_ENEMY = replace(WALLED, roster=("basic",))


def begin(user, bots=()):
    game = Game(BATTLE, packs.Pack("Test", "test", (ONE_ENEMY,)), Setup(), bots=bots)
    user.app.push(play_screen(user.app, game))
    user.wait(1)
    return game.stage


def span(user):
    return user.app.scene.diorama.poses[0].span


def test_the_opening_sweep_is_over_by_the_time_that_a_player_can_drive(user):
    stage = begin(user)
    first = span(user)
    while stage.players[0].phase is not LIVE:
        user.wait(1, fps=30)
    ready = span(user)
    user.wait(10, fps=10)
    assert first < span(user) / 3
    assert ready == pytest.approx(span(user), rel=0.01)


@pytest.mark.parametrize("calm", [False, True])
def test_a_key_cuts_the_sweep_short_and_calm_has_none(user, calm):
    user.app.change_settings(calm=calm)
    begin(user)
    if not calm:
        user.tap("space")
        user.wait(3, fps=10)
    early = span(user)
    user.wait(20, fps=10)
    assert early == span(user)


def test_the_last_kill_and_the_victory_move_the_camera_until_a_key_is_pressed(user):
    stage = begin(user, bots=(0,))
    user.wait(20, fps=10)
    usual = span(user)
    while any(enemy.holds_ground for enemy in stage.enemies):
        user.wait(1, fps=10)
    user.wait(2, fps=10)
    assert 0.85 * usual < span(user) < 0.95 * usual
    while not user.app.scene.rig.spotlight:
        user.wait(1, fps=10)
    user.tap("space")  # still firing
    user.wait(10, fps=10)
    pose = user.app.scene.diorama.poses[0]
    assert stage.outcome is Outcome.WON
    assert dist((pose.x, -pose.z), stage.bases[0].centre) < 1
    user.tap("space")
    user.wait(3, fps=10)
    assert span(user) == usual


def test_the_tally_draws_its_tanks_over_the_victory(user):
    begin(user, bots=(0,))
    user.wait_for("TallyScreen")
    user.wait(10, fps=5)
    first = user.look()
    user.app.overlay._gallery.hide()
    assert (user.look() != first).any(2).sum() > 500


def test_a_victory_has_one_show_of_fireworks(user, monkeypatch):
    rockets = []
    firework = bursts.firework

    def counted(colour):
        rockets.append(colour)
        return firework(colour)

    monkeypatch.setattr(bursts, "firework", counted)
    begin(user, bots=(0,))
    while not user.app.scene.rig.spotlight:
        assert not rockets
        user.wait(1, fps=10)
    user.wait(10, fps=10)
    assert 4 <= len(rockets) <= 6
    user.wait(60, fps=10)
    assert len(rockets) == 22
