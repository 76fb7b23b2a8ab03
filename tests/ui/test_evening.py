"""An evening of versus: its score, its awards, and changing the players."""

from tanks3d.match.modes import VERSUS
from tanks3d.rules.battle.world import Verdict
from tanks3d.rules.game import Outcome
from tests.rules.test_versus import FLAT


def win_rounds(user, *teams):
    for team in teams:
        user.wait_for("PlayScreen")
        stage = user.screen.game.stage
        stage.players[0].career.kills += 1
        stage.decide(Verdict(Outcome.WON, team))
        stage.ends_at = stage.tick
        user.screen.banner_left = 0
        user.screen.flow.notes.append(())  # so that the deciding shot is left out
        user.wait_for("Standings")


def test_the_evenings_score_outlasts_rematches_and_a_change_of_teams(user):
    user.start(FLAT, mode=VERSUS, players=3)
    win_rounds(user, 2, 2, 1, 1, 1)
    assert {"Comeback", "Top gun", "Kills: 5"} <= set(user.texts())
    assert "Matches won — P1: 1 · P3: 1 · P2: 0" in user.texts()
    user.choose("Rematch")
    user.tap("escape")
    user.choose("Players")
    user.screen.seating.change_team(2)
    user.tap("enter")
    assert [player.team for player in user.screen.game.stage.players] == [1, 2, 2]
    win_rounds(user, 2, 2, 2)
    assert "Clean sweep" in user.texts()
    assert "Matches won — P3: 2 · P1: 1 · P2: 1" in user.texts()
