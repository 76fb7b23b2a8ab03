import json

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.collection import packs
from tanks3d.levels.others.grids.legend import parse_legend
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.levels.others.proposing.proposal import propose

TILES = """<tile id="0" type="brick"/><tile id="1" class="Steel"/><tile id="2" type="enemy_spawn"/>
<tile id="3" type="brick:#..."/><tile id="4"><image source="art/river.png"/></tile>"""
INSIDE = f'<tileset firstgid="1" tilewidth="16" tileheight="16">{TILES}</tileset>'
MIRROR, UPSIDE_DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def layer(tiles, attributes=""):
    """From tile numbers by their index in a 13x13 map."""
    data = ",".join(str(tiles.get(index, 0)) for index in range(169))
    return f'<layer {attributes}><data encoding="csv">{data}</data></layer>'


@pytest.fixture
def read(tmp_path):
    def read(body, legend="", tilesets=INSIDE, size='width="13" height="13"'):
        text = f'<map {size} tilewidth="16" tileheight="16">{tilesets}{body}</map>'
        (tmp_path / "map").write_text(text)
        pack = packs.read_pack(tmp_path / "map", parse_legend(legend))
        return pack.level(1), " ".join(pack.notes)

    return read


def corner(level, width=6, height=2):
    return [row[:width] for row in level.cells[:height]]


def test_groups_pass_on_their_offset_and_their_hiddenness(read):
    shifted = f'<group offsetx="16"><group offsetx="16">{layer({0: 1})}</group></group>'
    hidden = f'<group name="sketch" visible="0">{layer({0: 2})}</group>'
    level, notes = read(shifted + hidden + layer({1: 2}))
    assert corner(level) == ["..@@##"] * 2
    assert "'sketch'" in notes


@pytest.mark.parametrize(
    ("flips", "cells"),
    [
        (0, ["#.", ".."]),
        (MIRROR, [".#", ".."]),
        (UPSIDE_DOWN, ["..", "#."]),
        (MIRROR | UPSIDE_DOWN | 1 << 28, ["..", ".#"]),
        (DIAGONAL | MIRROR, [".#", ".."]),
    ],
)
def test_a_part_tile_is_flipped_whoever_names_it(read, flips, cells):
    assert corner(read(layer({0: 4 | flips}))[0], 2) == cells
    assert corner(read(layer({0: 9 | flips}), "9=brick:#...")[0], 2) == cells


@pytest.mark.parametrize("flips", range(8))
def test_a_tile_object_turns_about_its_bottom_left(read, flips):
    def drawn(body):
        return corner(read(body, "9=brick:##..,8=brick:#...")[0], 2)

    for number in (8, 9):
        gid = number | flips << 29
        (a, b), (c, d) = drawn(layer({0: gid}))
        turned = f'<object gid="{gid}" x="0" y="0" width="16" height="16" rotation="90"/>'
        assert drawn(f"<objectgroup>{turned}</objectgroup>") == [c + a, d + b]


@pytest.mark.parametrize(
    "objects",
    [
        '<objectgroup><object class="Enemy Spawn" x="32" y="16"/></objectgroup>',
        '<objectgroup name="EnemySpawns"><object x="32" y="16"><point/></object></objectgroup>',
        '<objectgroup><object gid="3" x="32" y="32"/></objectgroup>',
        '<objectgroup offsety="16"><object name="enemy" x="32"/>'
        '<object name="enemy" visible="0"/></objectgroup>',
        '<objectgroup><object template="spawn.tx" x="32" y="16"/></objectgroup>',
        layer({15: 3}),
    ],
)
def test_a_spawn_may_be_given_in_any_of_tileds_ways(read, tmp_path, objects):
    (tmp_path / "spawn.tx").write_text('<template><object type="enemy_spawn"/></template>')
    assert read(layer({}) + objects)[0].enemy_spawns == ((4, 2),)


def test_a_tileset_may_anchor_its_objects_elsewhere(read):
    centred = INSIDE.replace("<tileset", '<tileset objectalignment="center"')
    body = '<objectgroup><object gid="3" x="40" y="24"/></objectgroup>'
    assert read(body, tilesets=centred)[0].enemy_spawns == ((4, 2),)


def test_rectangles_and_large_tiles_are_terrain_and_other_objects_are_named(read):
    large = (
        '<tileset firstgid="20" tilewidth="32" tileheight="32"><tile id="0" type="ice"/></tileset>'
    )
    objects = '<object type="water" x="32" width="8" height="24"/><object name="mine"/>'
    level, notes = read(
        f"{layer({13: 20})}<objectgroup>{objects}</objectgroup>", "", INSIDE + large
    )
    assert corner(level, 6, 5) == ["----~."] * 3 + ["----..", "......"]
    assert "'mine'" in notes


def test_an_infinite_map_ends_where_its_tiles_do(read):
    def chunk(x, y, index):
        data = ",".join("2" if n == index else "0" for n in range(256))
        return f'<chunk x="{x}" y="{y}" width="16" height="16">{data}</chunk>'

    body = f'<layer><data encoding="csv">{chunk(-16, -16, 255)}{chunk(0, 0, 187)}</data></layer>'
    level, _ = read(body, size='width="30" height="20" infinite="1"')
    assert (level.width, level.height, level.cells[0][:3], level.cells[-1][-3:]) == (
        26,
        26,
        "@@.",
        ".@@",
    )


def test_json_maps_take_their_tilesets_in_json_or_xml(tmp_path):
    typed = {"id": 0, "properties": [{"name": "tile_type", "type": "string", "value": "water"}]}
    (tmp_path / "a.tsj").write_text(json.dumps({"type": "tileset", "tiles": [typed]}))
    (tmp_path / "b.tsx").write_text(f"<tileset>{TILES}</tileset>")
    tiled = {
        "width": 13, "height": 13, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "a.tsj"}, {"firstgid": 2, "source": "b.tsx"}],
        "properties": [{"name": "enemy_fast", "type": "int", "value": 2}],
        "layers": [
            {"type": "group", "layers": [{"type": "tilelayer", "data": [1, 2, 3] + [0] * 166}]},
            {"type": "objectgroup", "objects": [{"name": "player_spawn_3", "x": 0, "y": 64}]},
        ],
    }  # fmt: skip
    (tmp_path / "1.tmj").write_text(json.dumps(tiled))
    pack = packs.read_pack(tmp_path)
    level = pack.level(1)
    assert (corner(level), level.roster, pack.problems) == (["~~##@@"] * 2, ("fast",) * 2, ())
    assert level.player_spawns[2] == (0, 8)


def test_tiles_without_types_are_asked_about_with_a_proposal(read):
    with pytest.raises(LegendNeeded, match=r"--legend 5=\.\.\.,7=") as asked:
        read(layer({0: 1, 1: 5, 2: 7}))
    assert propose(asked.value.grids).legend.meanings["5"].name == "water"


def test_a_legend_stands_in_for_a_missing_tileset(read):
    level, notes = read(layer({0: 1}), "1=brick", '<tileset firstgid="1" source="gone.tsx"/>')
    assert (corner(level, 3), "gone.tsx is not there" in notes) == (["##."] * 2, True)


def test_zstd_is_named(read):
    with pytest.raises(UserError, match=r"zstd; .* choose CSV"):
        read('<layer><data encoding="base64" compression="zstd">KLUv/Q==</data></layer>')
