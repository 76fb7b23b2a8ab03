"""A lost stage says what lost it."""

from dataclasses import replace

from tanks3d.rules.battle.actors import ARMY, Blame, Blow, Peril, square
from tanks3d.rules.buttons import RIGHT
from tanks3d.storage.seats import Seat
from tanks3d.ui.scenes.losses import cause_of_loss
from tests.support import OPEN, add_enemy, arena, play, play_until


def on_the_last_life():
    stage = arena(OPEN)
    player = stage.players[0]
    player.career.lives = 1
    player.shield = 0
    return stage, player


def test_shooting_your_own_eagle_is_named_and_a_later_death_does_not_change_it():
    stage, player = on_the_last_life()
    play(stage, 1, "R")
    assert player.facing == RIGHT
    play_until(stage, lambda: stage.lost, "F")
    stage.lay(Peril.BOMB, Blow(0, 0, stage.enemies[0].slot, ARMY), square(*player.centre, 16), 1)
    play(stage, 3)
    assert player.tally.deaths == 1
    assert cause_of_loss(stage, [Seat()]) == "Your own shell hit the eagle"
    assert cause_of_loss(stage, [Seat(name="Ann"), Seat()]) == "Ann's shell hit the eagle"


def test_the_last_tank_names_the_enemy_and_its_weapon():
    stage, player = on_the_last_life()
    mortar = add_enemy(stage, 0, 0, "mortar")
    stage.lay(Peril.BOMB, Blow(0, 0, mortar.slot, ARMY), square(*player.centre, 16), 1)
    play_until(stage, lambda: stage.lost)
    assert cause_of_loss(stage, [Seat()]) == "The Mortar tank's bomb destroyed the last tank"

    snapshot = stage.snapshot()
    assert stage.accepts(snapshot)
    forged = replace(snapshot.state, blame=Blame("tank", "shell", enemy="nothing"))
    assert not stage.accepts(replace(snapshot, state=forged))
