"""The cards between stages, the reroll, and the lists of what a player holds."""

from dataclasses import fields, replace

import pytest

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import CLASSIC_RULES, Game
from tanks3d.match.modes import EXPEDITION, ONSLAUGHT
from tanks3d.rules.battle.data import kit_numbers
from tanks3d.rules.battle.data.tables import CLASSIC
from tanks3d.rules.battle.data.upgrades import FUSIONS, TANKS, UPGRADES, Kit, StartingTank, Upgrade
from tanks3d.rules.game import Outcome, Setup
from tanks3d.ui.menus.field_guide import FieldGuide
from tanks3d.ui.menus.starting import start
from tanks3d.ui.scenes import build_lore
from tanks3d.ui.scenes.hud.cards import CARD_WIDTH
from tanks3d.ui.toolkit.palette import MARGIN
from tests.ui.test_losing_and_winning import ONE_TARGET, win


def at_the_choice(user, held=(), **setup):
    game = user.start(ONE_TARGET, ONE_TARGET, ONE_TARGET, mode=EXPEDITION, **setup)
    game.stage.players[0].career.upgrades = held
    win(user, game.stage)
    user.wait_for("UpgradeChoice")
    user.rest()
    return game


def test_a_reroll_shows_other_cards_and_is_gone_once_one_is_picked(user):
    game = at_the_choice(user)
    rerolled = game.campaign.offers(0, rerolled=True)
    assert "Reroll (1 left)" in user.texts()
    user.tap("arrow_down", "enter")
    user.rest()
    assert {build_lore.upgrade_title(name) for name in rerolled} <= set(user.texts())
    assert "Reroll" not in user.texts()
    user.tap("arrow_down", "enter")
    career = game.stage.players[0].career
    assert (career.upgrades, career.rerolls) == ((rerolled[1],), 0)


def test_the_mouse_can_reroll_and_pick(user):
    game = at_the_choice(user)
    rerolled = game.campaign.offers(0, rerolled=True)
    for hotspot in (-1, 0):
        user.texts()
        user.point(*user.app.overlay.canvas.hotspots[hotspot].box.middle)
        user.tap("mouse1")
        user.rest()
    assert game.stage.players[0].career.upgrades == (rerolled[0],)


def test_cards_show_rarity_price_and_the_fusion_that_they_complete(user):
    at_the_choice(user, held=("plough",))
    user.screen.offers = ["turbo", "ironclad", "frost"]
    user.tap("arrow_left", "arrow_right")
    wanted = {"COMMON", "RARE", "Price: Speed -17%.", "Completes", "Juggernaut", "+ Shrapnel ="}
    assert wanted <= set(user.texts())


def test_a_card_does_not_round_a_short_time_away():
    assert "in 0.15 s" in build_lore.upgrade_card(CLASSIC, "autoloader").about


def test_a_card_reads_its_numbers_from_the_rules_and_counts_what_is_held(monkeypatch):
    monkeypatch.setattr(kit_numbers, "MINE_TICKS", 270)
    rules = replace(CLASSIC, mine_hits=7)
    first = build_lore.upgrade_card(rules, "minelayer")
    second = build_lore.upgrade_card(rules, "minelayer", held=["minelayer"])
    assert first.about == "You leave a mine every 1.5 s, for damage 7."
    assert second.about == "You leave a mine every 0.8 s, for damage 7."


@pytest.mark.parametrize("column", [column.name for column in fields(Kit)])
def test_whatever_an_upgrade_can_do_has_words(column):
    rules = replace(CLASSIC, upgrades={"mine": Upgrade(**{column: 1})})
    assert build_lore.upgrade_card(rules, "mine").about


def test_everything_has_a_name_of_its_own():
    titles = [*map(build_lore.upgrade_title, UPGRADES), *map(build_lore.fusion_title, FUSIONS)]
    titles += map(build_lore.tank_title, TANKS)
    assert len({title for title in titles if title[0].isupper()}) == len(titles)


def test_the_pause_menu_lists_what_is_held_and_hides_the_cards(user):
    at_the_choice(user, held=("napalm", "autoloader"))
    user.tap("escape")
    assert {"Ranger", "Dragon", "Firebombs", "Autoloader"} <= set(user.texts())
    assert "CHOOSE AN UPGRADE" not in user.texts()


def test_the_pause_menu_stands_clear_of_the_second_players_card(user):
    user.start(ONE_TARGET, players=2)
    user.tap("escape")
    user.texts()
    rows = user.app.overlay.canvas.hotspots
    assert min(row.box.x for row in rows) > MARGIN + CARD_WIDTH


def test_the_field_guide_tells_what_makes_a_fusion_and_lists_a_presets_tanks(user):
    user.app.push(FieldGuide(user.app, CLASSIC, {"tortoise": StartingTank(plates=3)}))
    user.tap(*["arrow_right"] * 4)
    assert "Piercing shells + Capacitor = Railgun" in user.texts()
    user.tap("arrow_right")
    assert {"tortoise", "Hits blocked in each stage +3."} <= set(user.texts())


def test_a_pad_can_reroll_and_pick(user, plug):
    game = at_the_choice(user)
    rerolled = game.campaign.offers(0, rerolled=True)
    pad = plug()
    for button in ("down", "a", "right", "a"):
        pad.tap(button)
        user.wait(2)
        user.rest()
    assert game.stage.players[0].career.upgrades == (rerolled[2],)


def test_a_tank_with_three_fused_weapons_is_told_that_it_has_no_room_for_more(user):
    pairs = ("piercing", "capacitor", "napalm", "autoloader", "shrapnel", "frost")
    at_the_choice(user, held=(*pairs, "plough"))
    user.screen.offers = ["turbo", "ironclad", "drone"]
    user.tap("arrow_left", "arrow_right")
    texts = set(user.texts())
    assert "Your tank has no room for another fused weapon." in texts
    assert not texts & {"Completes", "Juggernaut", "Hornets"}


def test_the_second_player_has_a_reroll_of_their_own(user):
    game = at_the_choice(user, players=2)
    keys = user.app.settings.keys
    picks = [game.campaign.offers(0)[1], game.campaign.offers(1, rerolled=True)[1]]
    user.tap(keys["p1_fire"])
    user.rest()
    user.tap(keys["p1_down"], keys["p1_fire"])  # which do nothing in the other's turn
    user.tap(keys["p2_down"], keys["p2_fire"])
    user.rest()
    user.tap(keys["p2_fire"])
    careers = [player.career for player in game.stage.players]
    assert [career.upgrades[0] for career in careers] == picks
    assert [career.rerolls for career in careers] == [1, 0]


def test_onslaught_offers_the_same_cards_between_its_waves(user):
    preset = CLASSIC_RULES.changed("onslaught", upgrades=True, enemies=1)
    game = Game(ONSLAUGHT, Pack("Test", "test", (ONE_TARGET,)), Setup(), preset)
    start(user.app, game)
    user.screen.banner_left = 0
    game.stage.outcome = Outcome.WON
    game.stage.ends_at = 0
    user.wait_for("TallyScreen")
    user.rest()
    user.tap("enter", "enter")
    user.rest()
    offers = game.campaign.offers(0)
    assert {build_lore.upgrade_title(name) for name in offers} <= set(user.texts())
    user.tap("enter")
    assert (game.campaign.number, game.stage.players[0].career.upgrades) == (2, (offers[1],))
