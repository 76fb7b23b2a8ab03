"""Upgrades, fusions and starting tanks."""

from collections import Counter
from dataclasses import replace

import pytest

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.match import recorder
from tanks3d.match.game import Game
from tanks3d.match.modes import EXPEDITION
from tanks3d.rules.battle.actors import DRIVE, EXPLODING, LIVE, NEVER, SPENT, Career, Peril
from tanks3d.rules.battle.data.rewards import Reward
from tanks3d.rules.battle.data.scaling import for_upgrades
from tanks3d.rules.battle.data.tables import CLASSIC
from tanks3d.rules.battle.data.upgrades import FUSIONS, TANKS, UPGRADES, Fusion, Upgrade
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.modes.expedition import Expedition, ExpeditionRules
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import shells, upgrades
from tanks3d.rules.buttons import DOWN, LEFT
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import Opening, Outcome, Setup
from tanks3d.rules.level import BRICK, EMPTY, STEEL
from tests.rules.test_expedition import PACK, add, field, shoot
from tests.support import PEACEFUL, WALLED, block, play

NO_REWARD = Reward()
EVERYTHING = tuple(UPGRADES)


def hits_dealt(held, enemies, fires=True, ticks=90, wall=None):
    """The player stands at 64,192, facing up."""
    stage = field(upgrades=held)
    if wall:
        stage.terrain.fill(*wall)
    targets = [add(stage, *enemy) for enemy in enemies]
    before = sum(target.hits for target in targets)
    play(stage, 1, "F" if fires else "")
    play(stage, ticks)
    return before - sum(target.hits for target in targets)


@pytest.mark.parametrize(
    ("name", "enemies"),
    [
        ("ricochet", [("basic", 120, 0)]),
        ("seeker", [("basic", 110, 100)]),
        ("capacitor", [("armor", 64, 100)]),
        ("napalm", [("armor", 64, 100)]),
        ("overcharge", [("armor", 64, 100)]),
        ("coil", [("armor", 64, 100), ("armor", 100, 70)]),
        ("shrapnel", [("basic", 64, 100), ("armor", 130, 100)]),
        ("drone", [("armor", 0, 192)]),
        ("howitzer", [("armor", 130, 100)]),
        ("watchtower", [("armor", 130, 160)]),
        ("blades", [("armor", 40, 192)]),
    ],
)
def test_an_upgrade_hurts_enemies_that_a_plain_shot_would_not(name, enemies):
    assert hits_dealt((name,), enemies) > hits_dealt((), enemies)


@pytest.mark.parametrize(
    ("name", "enemies", "wall"),
    [
        ("railgun", [("armor", 64, 40), ("armor", 64, 10)], (block(8, 10, 2, 6), BRICK)),
        ("dragon", [("basic", 64, 170), ("armor", 72, 140)], None),
        ("blizzard", [("basic", 64, 100), ("armor", 130, 100)], None),
        ("tempest", [("armor", 10, 130)], None),
        ("meteors", [("armor", 130, 100), ("armor", 156, 100)], None),
        ("hornets", [("armor", 110, 120)], None),
        ("halo", [("armor", 40, 192), ("armor", 64, 168)], None),
    ],
)
def test_a_fusion_does_more_than_its_two_parts(name, enemies, wall, monkeypatch):
    parts = FUSIONS[name].parts
    fused = hits_dealt(parts, enemies, ticks=40, wall=wall)
    monkeypatch.setitem(PEACEFUL.fusions, name, Fusion())
    assert fused > hits_dealt(parts, enemies, ticks=40, wall=wall)


def test_a_juggernaut_ploughs_through_brick_and_shakes_the_enemies_near_it():
    stage = field(upgrades=FUSIONS["juggernaut"].parts)
    stage.terrain.fill(block(8, 18, 2, 4), BRICK)
    near = add(stage, "armor", 100, 130)
    play(stage, 70, "U")
    assert stage.terrain.at(64, 160) == EMPTY
    assert (near.hits, near.mind) == (2, SPENT)


def test_a_railgun_stops_at_steel():
    wall = block(8, 10, 2, 2), STEEL
    assert not hits_dealt(FUSIONS["railgun"].parts, [("armor", 64, 10)], wall=wall)


def test_an_autoloader_fires_again_before_its_shell_has_landed():
    def shots(held):
        stage = field(upgrades=held)
        return (shoot(stage, 20) + shoot(stage, 1)).count(Happening.SHOT)

    assert (shots(()), shots(("autoloader",))) == (1, 2)


def test_concussion_dazes_what_it_hits():
    stage = field(upgrades=("concussion",))
    enemy = add(stage, "armor", 64, 150)
    shoot(stage)
    assert enemy.mind is SPENT


def test_a_mirror_sends_one_shell_back_and_must_then_recharge():
    stage = field(upgrades=("mirror",))
    enemy = add(stage, "armor", 64, 150)
    for plates_left in (1, 0):
        shells.fire(stage, enemy, gun=0, speed=4)
        play(stage, 25)
        assert (stage.players[0].plates, enemy.hits) == (plates_left, 2)


def test_reactive_armour_destroys_the_tank_that_hit_it():
    stage = field(upgrades=("reactive",))
    enemy = add(stage, "armor", 64, 160)
    shells.fire(stage, enemy, gun=0, speed=4)
    play(stage, 10)
    assert (stage.players[0].phase, enemy.phase) == (LIVE, EXPLODING)


@pytest.mark.parametrize("driving", ["", "U"])
def test_nothing_that_a_build_has_gets_past_the_armour_of_a_boss(driving):
    stage = field("mammoth", upgrades=EVERYTHING)
    boss = add(stage, "mammoth", 56, 140, facing=DOWN)
    for _ in range(20):
        play(stage, 1, "F")
        play(stage, 15, driving)
    assert (boss.hits, boss.mind) == (boss.most_hits, DRIVE)


@pytest.mark.parametrize(("passes", "hits"), [(False, 0), (True, 4)])
def test_a_mine_gets_under_a_boss_only_by_the_rules_of_0_2(passes, hits):
    stage = field("mammoth", upgrades=("minelayer",))
    stage.rules = replace(stage.rules, mines_pass_armour=passes)
    play(stage, 100, "U")
    boss = add(stage, "mammoth", 56, 176, facing=LEFT)
    boss.opening = 99
    play(stage, 1)
    assert boss.most_hits - boss.hits == hits


def test_a_catalogue_of_common_upgrades_is_simply_shuffled():
    rules = replace(CLASSIC, upgrades=dict.fromkeys(UPGRADES, Upgrade()), fusions={})
    for seed in range(20):
        assert upgrades.deck(rules, Career(3), Dice(seed)) == Dice(seed).shuffled(EVERYTHING)


def test_offers_favour_the_common_and_whatever_completes_a_fusion():
    def offered(held):
        decks = [upgrades.deck(CLASSIC, Career(3, upgrades=held), Dice(n)) for n in range(300)]
        return Counter(name for deck in decks for name in deck[:3])

    plain = offered(())
    assert plain["plating"] > 2 * plain["blades"]
    assert offered(("mirror",))["blades"] > 2 * plain["blades"]


def won(setup, reward=NO_REWARD, held=()):
    class Rewarding(Expedition):
        pass

    Rewarding.reward = reward
    campaign = Rewarding(PACK.levels, setup, CLASSIC, ExpeditionRules())
    campaign.stage.players[0].career.upgrades = held
    campaign.stage.outcome = Outcome.WON
    return campaign


@pytest.mark.parametrize(("promise", "kept"), [("rare", {"rare", "epic"}), ("epic", {"epic"})])
def test_a_reward_keeps_its_promise_of_rare_upgrades(promise, kept):
    offers = [won(Setup(seed=seed), Reward(rarity=promise)).offers(0) for seed in range(8)]
    assert {UPGRADES[name].rarity for names in offers for name in names} == kept


def test_the_computer_completes_a_fusion_whenever_it_can_and_its_picks_are_allowed():
    completed = 0
    for seed in range(25):
        campaign = won(Setup(seed=seed), held=("piercing",))
        pick = campaign.computers_pick(0)
        assert campaign.allows(Opening(picks=(pick,)))
        if "capacitor" in campaign.offers(0):
            assert pick == "capacitor"
            completed += 1
    assert completed


def test_a_recording_keeps_its_starting_tank_and_the_tank_its_price():
    game = Game(EXPEDITION, PACK, Setup(players=2, tank="hare"))
    stage = recorder.game_at_start(recorder.record(game)(), "").stage
    assert [(each.career.tank, each.career.lives) for each in stage.players] == [("hare", 3)] * 2
    assert stage.power_of(stage.players[0]).speed == 9


def test_a_hare_leaves_fire_and_overcharge_costs_the_base_a_hit():
    career = Career(3, upgrades=("overcharge",), tank="hare")
    stage = Stage(WALLED, [career], rules=replace(PEACEFUL, base_hits=3), tanks=TANKS)
    stage.next_spawn = NEVER
    play(stage, 120, "U")
    assert {hazard.kind for hazard in stage.hazards} == {Peril.FIRE}
    assert stage.bases[0].hits == 2


def test_with_everything_at_once_each_state_is_accepted_and_plays_on_the_same():
    def start():
        career = Career(3, 3, upgrades=EVERYTHING, tank="hare")
        level = replace(WALLED, roster=("armor", "bulwark", "ram") * 20, spawn_interval=0)
        return Stage(level, [career], rules=for_upgrades(CLASSIC), tanks=TANKS)

    stage = start()
    twin = start()
    bot = BattleBot(stage, 0)
    for _ in range(60):
        assert stage.accepts(stage.snapshot())
        twin.restore(stage.snapshot())
        for _ in range(15):
            command = bot.command()
            assert stage.step([command]) == twin.step([command])
    assert stage.players[0].career.kills > 10


def test_only_the_three_pairs_that_were_completed_first_fuse():
    held = ("piercing", "mirror", "blades", "plough", "ironclad", "frost", "shrapnel", "capacitor")
    assert set(upgrades.fusions_of(CLASSIC, held)) == {"blizzard", "juggernaut", "halo"}
    assert not upgrades.kit_of(CLASSIC, held).rail
