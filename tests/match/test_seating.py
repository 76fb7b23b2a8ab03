"""Lives, upgrades and points stay with whoever they belong to as people come and go."""

from dataclasses import replace

import pytest

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.keeper import Keeper
from tanks3d.match.modes import BATTLE, EXPEDITION
from tanks3d.match.recorder import as_replay, record
from tanks3d.match.runner import Runner
from tanks3d.match.saves import game_as_saved
from tanks3d.rules.battle.world import Verdict
from tanks3d.rules.game import LATEST_EDITION, RETRY, Edition, Outcome, Setup
from tanks3d.storage import identity
from tanks3d.storage.recordings.files import encode
from tanks3d.storage.records import Records
from tanks3d.storage.seats import Seat
from tests.support import WALLED

ANN = Seat("Ann", id="ann's id")
BO = Seat("Bo", id="bo's id")


class Couch:
    def __init__(self, mode=BATTLE, game=None):
        pack = Pack("Test", "test", (WALLED,) * 6)
        self.game = game or Game(mode, pack, Setup(players=2), seats=[ANN, BO])
        self.keeper = Keeper(self.game, pytest.fail)
        self.runner = Runner(self.game, listeners=[self.game, self.keeper])

    def career(self, seat):
        return self.game.stage.players[seat].career

    def score(self, seat, points):
        self.runner.step()
        self.career(seat).score += points
        self.runner.step()

    def next_stage(self, change=lambda seating: None, edition=LATEST_EDITION):
        self.game.stage.decide(Verdict(Outcome.WON, 1))
        wanted = self.game.seating.copy()
        change(wanted)
        seated = self.game.seating.change_to(wanted)
        self.runner.begin(replace(self.game.onward(), seated=seated, edition=edition))

    def continued(self):
        self.keeper.close()
        return Couch(game=game_as_saved(self.game.save_path))

    def high_scores(self):
        self.keeper.keep()
        scores = Records(pytest.fail).best_scores(self.game.board)
        return {score.name: (score.points, score.stage) for score in scores}


def bo_leaves(seating):
    seating.leave(1)


def joining(name):
    return lambda seating: seating.add(1, Seat(name, id=f"new {name}"))


@pytest.mark.parametrize(("edition", "lives"), [(LATEST_EDITION, 7), (Edition.V0_2, 1)])
def test_sitting_out_costs_no_lives_though_old_replays_go_as_they_went(edition, lives):
    couch = Couch()
    couch.career(1).lives = 7
    couch.next_stage(bo_leaves, edition)
    couch.score(0, 100)
    assert couch.career(1).lives == 0
    couch = couch.continued()
    couch.runner.begin(replace(RETRY, edition=edition))
    couch.next_stage(joining("Bo"), edition)
    assert couch.career(1).lives == lives


def test_whoever_takes_a_vacated_seat_gets_the_upgrades_that_it_missed():
    couch = Couch(EXPEDITION)
    couch.next_stage(bo_leaves)
    couch.next_stage()
    couch.runner.begin(RETRY)
    couch.next_stage()
    couch.next_stage(joining("Cy"))
    assert [len(couch.career(seat).upgrades) for seat in (0, 1)] == [4, 4]


def test_each_person_in_a_seat_scores_only_their_own_points():
    couch = Couch()
    couch.score(1, 300)
    couch.next_stage(lambda seating: seating.hand_to_computer(1, "hunt"))
    couch.score(1, 5000)
    couch.next_stage(joining("Cy"))
    couch.score(1, 200)
    couch = couch.continued()
    couch.next_stage(joining("Bo"))
    couch.score(1, 100)
    scores = couch.high_scores()
    assert {name: points for name, (points, _) in scores.items()} == {"Bo": 400, "Cy": 200}


def test_points_that_a_retry_takes_back_are_nobodys():
    couch = Couch()
    couch.score(1, 1000)
    couch.game.seating.stand_in_for([1])
    couch.score(1, 500)
    couch.runner.begin(RETRY)
    couch.score(1, 2000)
    assert couch.game.earnings()[BO.id].points == 0


def test_a_replay_holds_no_ids_and_no_devices():
    couch = Couch()
    couch.score(1, 100)
    save = record(couch.game)()
    assert save.devices and BO.id.encode() in encode(save)
    assert BO.id.encode() not in encode(as_replay(save))


def test_the_secret_lasts_and_one_that_cannot_be_read_is_left_alone(user_folders):
    secret = identity.own_secret()
    identity._secret_in.cache_clear()
    assert identity.own_secret() == secret
    (user_folders / "identity").write_text("tanks3d identity 2\nof a later release")
    identity._secret_in.cache_clear()
    assert identity.own_secret() == identity.own_secret() != secret
    assert "later release" in (user_folders / "identity").read_text()
