import subprocess
import sys
from textwrap import dedent

import pytest

from tanks3d.rules.battle.goals.table import terrain_of
from tanks3d.rules.battle.systems.terrain_systems import SYSTEMS
from tanks3d.rules.buttons import UP
from tanks3d.rules.level import BASE, BRICK, STEEL, WATER
from tanks3d.rules.terrain_table import TERRAINS, paintable_terrains
from tests.support import DATA, OPEN

RELEASED = [
    (0, "empty", "."),
    (1, "brick", "#"),
    (2, "steel", "@"),
    (3, "water", "~"),
    (4, "trees", "%"),
    (5, "ice", "-"),
    (6, "base", ""),
    (7, "wreck", ""),
    (8, "outside", ""),
]
"""Saved games hold these codes, legends these names, and levels these symbols."""

ADD_TAR = """
from tanks3d.rules import terrain_table as table
TAR = len(table.TERRAINS)
table.TERRAINS += (table.TerrainKind(TAR, "tar", "&", system="tar", level_version=99),)
"""


def run_with_tar(script):
    """Run a script in a fresh game whose table has one more row."""
    command = [sys.executable, "-c", ADD_TAR + dedent(script)]
    done = subprocess.run(command, cwd=DATA.parents[1], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


def test_released_codes_names_and_symbols_never_change():
    rows = [(kind.code, kind.name, kind.symbol) for kind in TERRAINS]
    assert rows[: len(RELEASED)] == RELEASED


def test_each_row_is_at_its_code_and_has_a_name_and_symbol_of_its_own():
    assert [kind.code for kind in TERRAINS] == list(range(len(TERRAINS)))
    assert len({kind.name for kind in TERRAINS}) == len(TERRAINS)
    symbols = [kind.symbol.lower() for kind in paintable_terrains()]
    assert len(set(symbols)) == len(symbols), "level files are read in either letter case"


@pytest.mark.parametrize("kind", TERRAINS, ids=lambda kind: kind.name)
def test_each_row_makes_sense(kind):
    assert not kind.system or kind.system in SYSTEMS
    if kind.code >= len(RELEASED):
        assert kind.level_version > 2, "released games must say that the level is too new for them"
    if kind.symbol:
        assert kind.symbol.isascii()
        assert kind.symbol not in ' ,;"', "these separate symbols"
        assert kind.stops_shells == (kind.crumbles or kind.armoured), "a wall says how it breaks"


@pytest.mark.parametrize(("one", "firmer"), [(WATER, BRICK), (BRICK, STEEL), (STEEL, BASE)])
def test_a_shell_that_meets_two_kinds_strikes_the_firmer(one, firmer):
    for left, right in ((one, firmer), (firmer, one)):
        terrain = terrain_of(OPEN)
        terrain.fill([(0, 0)], left)
        terrain.fill([(1, 0)], right)
        assert terrain.range_of(8, 20, UP, 100) == (16, firmer)


def test_a_stored_field_with_an_unknown_code_is_refused():
    terrain = terrain_of(OPEN)
    stored = bytearray(terrain.snapshot())
    stored[terrain.index(0, 0)] = len(TERRAINS)
    assert not terrain.accepts(bytes(stored))


def test_released_saves_still_open_once_a_terrain_is_added():
    run_with_tar("""
        from tanks3d.match.saves import game_as_saved
        from tests.test_released import RELEASES, expected, summary

        for release in RELEASES:
            for name, wanted in expected(release)["recordings"].items():
                if name.startswith("saves/"):
                    assert summary(game_as_saved(release / "home" / name)) == wanted, name
    """)


def test_a_new_row_is_stored_and_runs_its_system_only_in_levels_that_have_it():
    run_with_tar("""
        from pathlib import PurePath

        from tanks3d.levels.others.grids import legend
        from tanks3d.levels.ours import native
        from tanks3d.rules.battle.systems.terrain_systems import SYSTEMS
        from tanks3d.storage.source import Source
        from tests.support import WALLED, arena, play

        ticks = []
        SYSTEMS["tar"] = lambda world: ticks.append(world.tick)
        tarred = WALLED.painted([(3, 3), (9, 9)], TAR)
        play(arena(WALLED), 2)
        assert ticks == []
        stage = arena(tarred)
        play(stage, 2)
        assert ticks == [0, 1]
        assert stage.terrain.at(24, 24) == TAR
        assert stage.terrain.piece_rows()[6][6] == "&"
        stage.terrain.fill([(3, 3)], table.terrain_named("empty").code)
        assert arena(tarred).accepts(stage.snapshot())

        text = native.write(tarred)
        assert text.startswith("tanks3d level 99")
        assert native.read(Source(PurePath("tar.txt"), text.encode())) == tarred
        assert native.write(WALLED).startswith("tanks3d level 1")
        assert legend.parse_meaning("tar") == legend.Meaning("tar")
        assert "&" not in legend.CLASSIC
    """)
