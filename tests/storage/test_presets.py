import tomllib
from dataclasses import asdict
from random import Random

import pytest

from tanks3d.assets import SHIPPED
from tanks3d.errors import UserError
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.modes import MODES
from tanks3d.rules.game import Setup
from tanks3d.rules.preset import Preset
from tanks3d.storage.presets import copy_for_editing, preset_names, read_preset
from tests.storage.test_formats import mutated
from tools.build_presets import classic_text

CLASSIC_FILE = (SHIPPED / "presets/classic.toml").read_bytes()


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "mine.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_preset(str(tmp_path / "mine.toml"))

    return read


def keys_in(table):
    for key, value in table.items():
        yield key
        yield from keys_in(value) if isinstance(value, dict) else ()


def test_the_classic_file_lists_every_key_with_its_default(read):
    usual = asdict(Preset())
    del usual["battle"]["difficulty"]
    assert read(CLASSIC_FILE).values == Preset()
    assert set(keys_in(tomllib.loads(CLASSIC_FILE.decode()))) == {"version", *keys_in(usual)}


def test_a_file_changes_only_what_it_names(read):
    rules = read("\ufeff[Battle.enemies.armor]\r\nhits = 6.0").values.battle
    assert (rules.enemies["armor"].hits, rules.enemies["armor"].points, rules.lives) == (6, 400, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[battle]\nlifes = 4", "unknown key 'battle.lifes'; did you mean lives"),
        ("[battle]\nlives = 0", "battle.lives must be a whole number from 1 to 99, not '0'"),
        ("[battle]\nlives = true", "battle.lives must be a whole number"),
        (
            "[battle]\nstars = [{}, {}, {}, {fells_trees = 1}]",
            r"stars\[3\].fells_trees must be true or false",
        ),
        ("[battle]\nstars = [{}]", "battle.stars must be a list of 4"),
        ("[onslaught]\nwater = 500", "brick, steel and water"),
        ("version = 2", "newer Tanks 3D"),
        ("[battle", "broken TOML"),
    ],
)
def test_a_wrong_key_or_value_names_itself(read, text, message):
    with pytest.raises(UserError, match=f"mine.toml: .*{message}"):
        read(text)


def test_scores_are_kept_apart_by_what_the_rules_say_not_by_their_name(read):
    def key(preset):
        return preset.key(("battle",))

    copy = read_preset(copy_for_editing("classic").name)
    assert preset_names() == ["classic", "arcade", "1990", "my-classic.toml"]
    assert key(copy) == key(read("[onslaught]\nenemies = 9")) == "classic"
    assert len({key(copy), key(read_preset("arcade")), key(read("[battle]\nlives = 9"))}) == 3


def test_any_preset_that_loads_can_be_played(read):
    dice, loaded = Random(0), 0
    for _ in range(300):
        try:
            preset = read(mutated(CLASSIC_FILE, dice))
        except UserError:
            continue
        loaded += 1
        mode = dice.choice(list(MODES.values()))
        pack, setup = mode.levels(None, NO_LEGEND, preset.values, 1), Setup(players=mode.seats[0])
        Game(mode, pack, setup, preset).stage.step([17, 17])
    assert 20 < loaded < 280


def test_the_classic_file_is_the_one_that_the_rules_build():
    assert CLASSIC_FILE.decode().splitlines() == classic_text().splitlines()


@pytest.mark.parametrize(("old", "goal"), [("true", "last tank"), ("false", "siege")])
def test_a_preset_of_0_2_still_chooses_the_last_tank(read, old, goal):
    versus = read(f"[Versus]\nLast_Tank = {old}\nlives = 5").values.versus
    assert (versus.goal, versus.lives) == (goal, 5)


def test_rules_keep_the_score_keys_that_0_2_gave_them(read):
    own_kinds = """[battle]
    lives = 5
    enemies.scout = { like = "fast", hits = 2 }
    upgrades.big = { like = "turbo", damage = 1 }
    power_ups.x = { like = "star" }"""
    assert read(own_kinds).key(("battle",)) == "5305ed890b99"
    keys = [read_preset(name).key(("battle", "onslaught")) for name in ("arcade", "1990")]
    assert keys == ["ede7a87421cc", "f5b0362c549e"]
