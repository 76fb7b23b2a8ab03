from dataclasses import replace

import pytest

from tanks3d.levels.collection import packs
from tanks3d.match.game import Game, board_of
from tanks3d.match.modes import BATTLE, MODES
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.actors import ABSENT, LIVE
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.modes.medals import medals_of, par_ticks
from tanks3d.rules.buttons import IDLE, SHARE
from tanks3d.rules.difficulties import DIFFICULTIES
from tanks3d.rules.game import NEXT, RESTART, RETRY, Medal, Opening, Outcome, Setup
from tanks3d.storage.presets import NamedPreset, read_preset
from tests.support import WALLED, add_enemy, arena, play, play_until


def campaign_game(players=1, difficulty="normal", bots=(), **setup):
    preset = NamedPreset().at(difficulty)
    return Game(BATTLE, packs.campaign(), Setup(players=players, **setup), preset, bots)


def knock_out(stage, player):
    play_until(stage, lambda: player.phase is LIVE)
    player.career.lives = 1
    stage.destroy(player)
    play_until(stage, lambda: player.phase is ABSENT)


def test_enemies_scale_with_the_company_only_beyond_two():
    stages = [campaign_game(players).stage for players in (1, 2, 3, 4)]
    figures = [(len(s.roster), len(s.enemies), s.spawn_interval, len(s.carriers)) for s in stages]
    assert figures == [(20, 4, 186, 3), (20, 6, 166, 3), (26, 8, 127, 4), (32, 10, 103, 5)]


def test_a_player_who_is_out_borrows_a_spare_life_but_not_a_last_one():
    stage = campaign_game(2).stage
    for lives in ([1, 2], [1, 1], [0, 1]):
        stage.players[0].shield = stage.players[1].shield = 99
        knock_out(stage, stage.players[0])
        stage.step([SHARE, IDLE])
        assert [player.career.lives for player in stage.players] == lives


def test_the_computer_lends_its_lives_and_never_plays_on_alone():
    runner = Runner(game := campaign_game(2, bots=[1]))
    person, partner = game.stage.players
    for _ in range(3):
        assert game.stage.outcome is Outcome.UNFINISHED
        partner.shield = 99
        knock_out(game.stage, person)
        runner.skip(2)
    assert (game.stage.outcome, partner.career.lives) == (Outcome.LIVES_LOST, 1)


def test_whoever_is_out_returns_for_the_next_stage_and_a_retry_brings_full_lives():
    campaign = campaign_game(2).campaign
    knock_out(campaign.stage, campaign.stage.players[1])
    for opening, lives, retries in ((NEXT, [3, 1], 0), (RESTART, [3, 1], 1), (RETRY, [3, 3], 2)):
        campaign.begin(opening)
        assert [player.career.lives for player in campaign.stage.players] == lives
        assert (campaign.number, campaign.retries) == (2, retries)


def test_players_join_and_leave_between_stages():
    campaign = campaign_game().campaign
    for seated, lives, crowd in (
        ((True, True, True), [3, 3, 3], 8),
        ((False, True, False), [0, 3, 0], 4),
        ((True, True, False), [3, 3, 0], 6),
    ):
        campaign.begin(Opening(seated=seated))
        assert [player.career.lives for player in campaign.stage.players] == lives
        assert len(campaign.stage.enemies) == crowd
    campaign.stage.outcome = Outcome.WON
    assert not any(campaign.allows(Opening(seated=s)) for s in ((True,), (False,) * 3, (True,) * 5))


def test_each_difficulty_has_its_own_scores_over_any_preset_and_normal_is_as_before():
    for name in ("classic", "1990"):
        boards = [board_of(BATTLE, read_preset(name).at(d), "campaign") for d in DIFFICULTIES]
        assert len(set(boards)) == 3
        assert boards[1] == board_of(BATTLE, read_preset(name), "campaign")
    assert all(
        len({NamedPreset().at(d).key(m.sections) for d in DIFFICULTIES}) == 3
        for m in MODES.values()
    )


def test_on_easy_a_child_cannot_shoot_their_own_base():
    for difficulty, stands in (("easy", True), ("normal", False)):
        stage = arena(rules=NamedPreset().at(difficulty).values.battle)
        play(stage, 1, "R")
        for _ in range(20):
            play(stage, 1, "F"), play(stage, 30)
        assert (stage.bases[0].whole, stage.untouched) == (stands, stands)


def test_hard_fires_more_than_normal_and_easy_less():
    def shots(difficulty):
        events = play(campaign_game(difficulty=difficulty).stage, 1500)
        return sum(event.what is Happening.SHOT for event in events)

    assert shots("easy") * 1.3 < shots("normal") < shots("hard") / 1.3


@pytest.mark.parametrize(
    ("mishap", "people", "medals"),
    [
        (lambda stage: None, [0], Medal(7)),
        (lambda stage: play(stage, 40, "", "LF"), [0], ~Medal.UNTOUCHED),
        (lambda stage: play(stage, par_ticks(stage)), [0], ~Medal.SWIFT),
        (lambda stage: stage.destroy(stage.players[1]), [0, 1], ~Medal.UNBEATEN),
        (lambda stage: None, [1], Medal(0)),
    ],
)
def test_medals(mishap, people, medals):
    stage = arena(replace(WALLED, roster=("basic",)), players=2)
    mishap(stage)
    add_enemy(stage, 64, 100)
    play(stage, 1, "F")
    play_until(stage, lambda: stage.outcome is Outcome.WON)
    assert medals_of(stage, people) == medals


def test_a_guard_stays_by_the_base_and_leaves_the_pick_ups():
    runner, farthest = Runner(game := campaign_game(2, bots=[1], seed=4)), 0
    person, guard = game.stage.players
    for _ in runner.until_decided(5000):
        person.shield, farthest = 9, max(farthest, abs(guard.x - 96) + abs(guard.y - 192))
    assert game.stage.bases[0].whole and guard.tally.kills
    assert farthest < 130
