"""The cards between stages, the reroll, and the lists of what a player holds."""

from dataclasses import fields, replace

import pytest

from tanks3d.match.modes import EXPEDITION
from tanks3d.rules.battle.data import kit_numbers
from tanks3d.rules.battle.data.tables import CLASSIC
from tanks3d.rules.battle.data.upgrades import FUSIONS, TANKS, UPGRADES, Kit, Upgrade
from tanks3d.ui.menus.field_guide import FieldGuide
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


def test_a_card_reads_its_numbers_from_the_rules_and_counts_what_is_held(monkeypatch):
    monkeypatch.setattr(kit_numbers, "MINE_TICKS", 180)
    rules = replace(CLASSIC, mine_hits=7)
    first = build_lore.upgrade_card(rules, "minelayer")
    second = build_lore.upgrade_card(rules, "minelayer", held=["minelayer"])
    assert first.about == "You leave a mine every 3 s, for damage 7."
    assert second.about == "You leave a mine every 1.5 s, for damage 7."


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


def test_the_field_guide_tells_what_makes_a_fusion(user):
    user.app.push(FieldGuide(user.app, CLASSIC))
    user.tap(*["arrow_right"] * 4)
    assert "Piercing shells + Capacitor = Railgun" in user.texts()


def test_a_pad_can_reroll_and_pick(user, plug):
    game = at_the_choice(user)
    rerolled = game.campaign.offers(0, rerolled=True)
    pad = plug()
    for button in ("down", "a", "right", "a"):
        pad.tap(button)
        user.wait(2)
        user.rest()
    assert game.stage.players[0].career.upgrades == (rerolled[2],)
