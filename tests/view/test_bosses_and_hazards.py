"""What Expedition and versus add to the picture and the sound."""

from dataclasses import replace

import numpy as np
import pytest

from tanks3d.assets import SHIPPED
from tanks3d.rules.battle.actors import ABSENT, DRIVE, SPENT, WIND_UP, Blow, Peril
from tanks3d.rules.battle.data.catalogue import ENEMIES
from tanks3d.rules.battle.data.upgrades import UPGRADES
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import damage
from tanks3d.rules.buttons import DOWN
from tanks3d.rules.game import Medal, Outcome
from tanks3d.rules.level import TREES
from tanks3d.view.render.models import model
from tests.support import WALLED, add_enemy, block


def changed(before, after):
    return np.count_nonzero((before != after).any(2))


def shown(user, events=()):
    user.app.scene.tick(events)
    return user.look()


def test_every_kind_upgrade_and_medal_has_a_look_of_its_own():
    bodies = [kind.model for kind in ENEMIES.values()]
    awards = [f"upgrade_{name}" for name in UPGRADES] + [f"medal_{m.name}".lower() for m in Medal]
    icons = {(SHIPPED / f"textures/icons/{name}.png").read_bytes() for name in bodies + awards}
    assert len(icons) == len(bodies + awards)
    assert len({model(name).vertices.tobytes() for name in bodies}) == len(ENEMIES)
    for name in bodies:
        box = model(name).bounds()
        across, _, along = box.get_max() - box.get_min()
        assert 13 < across < 19 and 13 < along < 20, f"{name} does not fit its square"


def test_every_upgrade_adds_to_the_tank(user):
    player = user.start(WALLED, practice=True).stage.players[0]
    user.wait(10, fps=5)
    bare = before = user.look()
    for name, kit in UPGRADES.items():
        player.career.upgrades += (name,)
        player.plates += kit.plates
        assert changed(before, before := user.look()) > 5, name
    player.career.upgrades, player.plates = (), 0
    assert not changed(bare, user.look())


def test_a_hazard_is_drawn_while_it_exists_and_fills_as_its_time_nears(user):
    stage = user.start(WALLED, practice=True).stage
    user.wait(10, fps=5)
    enemy = add_enemy(stage, 96, 16, "ram")
    enemy.mind, enemy.due = WIND_UP, stage.tick + 100
    clear, snapshot = shown(user), stage.snapshot()
    areas = {
        Peril.MINE: (100, 100, 8, 8),
        Peril.BOMB: (90, 90, 28, 28),
        Peril.TREMOR: (90, 90, 40, 40),
        Peril.BEAM: (96, 32, 16, 96),
        Peril.LANE: (96, 32, 16, 96),
    }
    for kind, area in areas.items():
        stage.lay(kind, stage.tanks[enemy.slot], area, 100)
        early = user.look()
        stage.hazards = [replace(stage.hazards[0], laid_at=stage.tick - 900)]
        assert changed(clear, early) > 100, kind
        assert changed(early, user.look()) > 100, kind
        stage.restore(snapshot)
        assert not changed(clear, user.look()), kind


@pytest.mark.parametrize("camera", "14")
def test_what_an_enemy_does_under_trees_does_not_give_it_away(user, camera):
    stage = user.start(WALLED.painted(block(4, 6, 14, 10), TREES), practice=True).stage
    user.tap(camera)
    user.wait(10, fps=5)
    enemy, pictures = add_enemy(stage, 64, 64, "mortar"), []
    enemy.mind, enemy.due = WIND_UP, stage.tick + 20
    for y in (56, 80):
        stage.traffic.put(enemy, 64, y)
        enemy.serial, stage.hazards, stage.events = enemy.serial + 1, [], []
        shown(user)
        stage.lay(Peril.LANE, enemy, (64, y + 16, 16, 144 - y), 60)
        stage.lay(Peril.BOMB, enemy, (150, 150, 28, 28), 60)
        stage.report(Happening.CHILLED, enemy)
        stage.report(Happening.CRASHED, enemy)
        pictures.append(shown(user, stage.events))
    assert not changed(*pictures)
    stage.hazards = []
    assert changed(pictures[0], user.look()) > 100, "the ground beyond the wood is marked"


def test_a_boss_shows_its_state_and_its_end_is_staged(user, monkeypatch):
    level = replace(WALLED, goal="boss", roster=("mammoth",), enemy_spawns=((10, 4),))
    stage, heard = user.start(level).stage, []
    monkeypatch.setattr(user.app.mixer, "play", lambda name, *_: heard.append(name))
    boss = next(enemy for enemy in stage.enemies if enemy.most_hits)
    while boss.mind is not SPENT:
        stage.players[0].shield = 9
        user.wait(1, fps=10)
    assert user.app.scene.tense()
    assert {"boss_warning", "mortar_launch"} <= set(heard)

    def glow():
        red, green, blue = np.moveaxis(user.look(), 2, 0)
        return np.count_nonzero((red < 110) & (green > 200) & (blue > 150) & (blue < 225))

    user.wait(3, fps=10)
    opened = glow()
    boss.mind, boss.facing, boss.due = DRIVE, DOWN, stage.tick + 999
    user.wait(16, fps=10)
    assert opened > 100 + glow()
    assert {"mortar_whistle", "mortar_blast"} <= set(heard)

    boss.mind, boss.hits, boss.opening = SPENT, 1, 1
    damage.blast(stage, boss, Blow(0, 0, 0, 1, damage=999))
    while stage.outcome is not Outcome.WON:
        user.wait(1, fps=10)
    user.wait(2)
    x, y = boss.centre
    assert user.app.scene.rig.spotlight[:2] == (x, -y)
    assert not user.app.scene.tense()
    user.wait_for("TallyScreen")
    user.wait(10, fps=5)
    tally = user.look()
    user.wait(3, fps=10)
    assert changed(tally, user.look())


def test_a_lost_convoy_lies_wrecked_until_a_restore_undoes_that(user):
    stage = user.start(replace(WALLED, goal="escort", other_bases=((2, 2),))).stage
    user.wait(10, fps=5)
    whole, snapshot, convoy = user.look(), stage.snapshot(), stage.allies[0]
    convoy.phase = ABSENT
    bare = user.look()
    convoy.hits = 0
    assert changed(bare, user.look()) > 300
    stage.restore(snapshot)
    field = np.s_[:, :800]  # the gauge beside it takes a moment to follow
    assert changed(whole[field], user.look()[field]) < changed(whole[field], bare[field]) / 10


def test_the_last_five_seconds_of_a_clock_are_heard(user, monkeypatch):
    stage, heard = user.start(replace(WALLED, goal="hold out", seconds=7)).stage, []
    monkeypatch.setattr(user.app.mixer, "play", lambda name, *_: heard.append(name))
    while stage.outcome is Outcome.UNFINISHED:
        user.wait(1, fps=10)
    assert heard.count("countdown") == 5
