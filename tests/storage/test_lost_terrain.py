"""Terrain that a file has shows in its level, or a note counts it. That holds for every reader."""

import json
import re
from pathlib import PurePath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tanks3d.errors import UserError
from tanks3d.levels.collection import packs
from tanks3d.levels.others.formats import Remarks, read_levels
from tanks3d.levels.others.grids.legend import parse_legend
from tanks3d.storage.source import Source
from tests.storage import samples
from tests.storage.samples import SAMPLER
from tests.storage.test_finding_grids import lines, numbers, stage
from tests.storage.test_legends import DIGITS, enlarged, in_our_symbols, marked

TERRAIN = {"#": "brick", "@": "steel", "~": "water", "%": "trees", "-": "ice"}
quickly = settings(max_examples=25, deadline=None, derandomize=True)
terrains = st.sampled_from(list(TERRAIN))


def read(data, legend="", scale=None):
    remarks = Remarks()
    source = Source(PurePath("f"), data if isinstance(data, bytes) else data.encode())
    return read_levels(source, parse_legend(legend, scale), remarks)[0], "\n".join(remarks.notes)


def placements(side):
    """Terrain by place in a square grid. It crowds round the base, where most can go wrong."""
    columns = st.integers(side * 5 // 13, side * 8 // 13 - 1)
    rows = st.integers(side * 10 // 13, side - 1)
    return st.dictionaries(st.tuples(columns, rows), terrains, min_size=1, max_size=12)


def rows_of(placed, side, write=str, ground="."):
    return [
        [write(placed[x, y]) if (x, y) in placed else ground for x in range(side)]
        for y in range(side)
    ]


def cells_under(placed, side):
    """Each cell that a symbol reaches into, with that symbol's terrain."""
    return {
        (column, row, terrain)
        for (x, y), terrain in placed.items()
        for column in range(x * 26 // side, max((x + 1) * 26 // side, x * 26 // side + 1))
        for row in range(y * 26 // side, max((y + 1) * 26 // side, y * 26 // side + 1))
    }


def assert_shown_or_counted(wanted, level, notes):
    lost = {(x, y) for x, y, terrain in wanted if y >= 26 or level.cells[y][x] != terrain}
    counted = sum(map(int, re.findall(r": (\d+) [^\n]* left out", notes)))
    assert counted >= len(lost), notes
    assert bool(counted) == bool(lost), notes


@pytest.mark.parametrize(("scale", "side"), [("tiles", 13), ("cells", 26), ("pieces", 52)])
@quickly
@given(st.data())
def test_in_a_grid_at_any_scale(scale, side, data):
    placed = data.draw(placements(side))
    rows = rows_of(placed, side, TERRAIN.get, "empty")
    legend = ",".join(f"{name}={name}" for name in ("empty", *TERRAIN.values()))
    level, notes = read(json.dumps(rows), legend, scale)
    assert_shown_or_counted(cells_under(placed, side), level, notes)


@quickly
@given(placements(26))
def test_in_our_own_format(placed):
    text = "tanks3d level 2\nother base: 11,21\nmap:\n" + lines(rows_of(placed, 26))
    assert_shown_or_counted(cells_under(placed, 26), *read(text))


@quickly
@given(placements(13))
def test_in_tokens(placed):
    tokens = {"#": "Bf", "@": "Tf", "~": "R", "%": "F", "-": "S"}
    rows = [" ".join(row) for row in rows_of(placed, 13, tokens.get, "X")]
    assert_shown_or_counted(cells_under(placed, 13), *read(json.dumps({"map": rows, "bots": []})))


@quickly
@given(placements(13))
def test_in_the_cartridges_bytes(placed):
    digits = {"#": "4", "@": "9", "~": "a", "%": "b", "-": "c"}
    data = bytes.fromhex(lines(rows_of(placed, 13, digits.get, "d"), "{}d"))
    assert_shown_or_counted(cells_under(placed, 13), *read(data))


@quickly
@given(placements(26), placements(26))
def test_in_rectangles_that_overlap_and_reach_over_the_edge(lower, upper):
    regions = []
    wanted = set()
    for (x, y), terrain in (*lower.items(), *upper.items()):
        region = {"type": TERRAIN[terrain], "x": 32 * x, "y": 32 * y, "width": 32, "height": 64}
        regions.append(region)
        wanted |= {(x, y, terrain), (x, y + 1, terrain)}
    level, notes = read(json.dumps({"terrain": {"regions": regions}}))
    lost = {(x, y) for x, y, terrain in wanted if y >= 26 or level.cells[y][x] != terrain}
    assert sum(map(int, re.findall(r": (\d+) [^\n]* left out", notes))) >= len(lost)


@quickly
@given(placements(26), placements(26), st.integers(0, 2))
def test_in_tiled_layers_that_overlap_and_are_pushed_over_the_edge(lower, upper, shift):
    def layer(placed, down):
        data = lines(rows_of(placed, 26, lambda s: str(".#@~%-".index(s)), "0"), "{},", ",")
        return f'<layer offsety="{8 * down}"><data encoding="csv">{data}</data></layer>'

    tileset = samples.TILESET.replace("<tileset", '<tileset firstgid="1"')
    head = '<map width="26" height="26" tilewidth="8" tileheight="8">'
    level, notes = read(f"{head}{tileset}{layer(lower, 0)}{layer(upper, shift)}</map>")
    shifted = {(x, y + shift, terrain) for x, y, terrain in cells_under(upper, 26)}
    assert_shown_or_counted(cells_under(lower, 26) | shifted, level, notes)


@pytest.mark.parametrize("meaning", ["steel", "steel:...#", "water", "trees", "ice"])
def test_terrain_on_one_piece_fills_its_cell_and_the_note_says_how_to_mean_that(meaning):
    rows = marked(["0" * 52] * 52, X=[(3, 1)])
    level, notes = read(lines(rows), f"0=empty,X={meaning}", "pieces")
    assert TERRAIN[level.cells[0][1]] == meaning.partition(":")[0]
    assert re.search("1 cell was filled up.*steel:cell", notes)


@pytest.mark.parametrize(
    ("meaning", "scale", "corner"),
    [
        ("steel:cell", "pieces", ["@..", "...", "..."]),
        ("trees:tile", "pieces", ["%%.", "%%.", "..."]),
        ("water:tile", "cells", ["~~.", "~~.", "..."]),
        ("brick:cell", "tiles", ["#..", "...", "..."]),
    ],
)
def test_a_legend_can_say_that_a_mark_fills_a_cell_or_a_tile(meaning, scale, corner):
    level, notes = read(lines(marked(["0" * 26] * 26, X=[(0, 0)])), f"0=empty,X={meaning}", scale)
    assert ([row[:3] for row in level.cells[:3]], notes) == (corner, "")


def test_a_mark_does_not_spread_over_another_symbols_terrain():
    rows = marked(["0" * 26] * 26, T=[(0, 0)], W=[(1, 0)], B=[(0, 1)])
    level, _ = read(lines(rows), "0=empty,T=trees:tile,W=water:tile,B=brick")
    assert [row[:3] for row in level.cells[:2]] == ["%~~", "#%~"]


def test_a_tiled_object_smaller_than_a_piece_still_shows():
    speck = b'<object type="steel" x="80" y="80" width="1" height="1"/></objectgroup>'
    level, _ = read(samples.tmx(SAMPLER).replace(b"</objectgroup>", speck))
    assert level.cells[10][10] == "@"


@pytest.mark.parametrize("indent", [None, 0, 1, 4, "\t"])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda rows: [{"id": 1, "map": rows}],
        lambda rows: [[{"map": numbers(rows)}]],
        lambda rows: [1, {"bots": [], "data": "".join(rows)}],
        lambda rows: {"stages": [{"regions": numbers(rows)}]},
    ],
)
def test_valid_json_is_read_however_it_is_laid_out(wrap, indent):
    level, _ = read(json.dumps(wrap(stage(0)), indent=indent), DIGITS)
    assert level.cells == in_our_symbols(enlarged(stage(0)))


json_values = st.recursive(
    st.none() | st.integers() | st.sampled_from(["bots", "regions", "[", "X Bf", ""]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["map", "bots", "terrain", "regions"]), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(json_values, st.sampled_from([None, 1]))
def test_valid_json_is_never_called_broken(value, indent):
    try:
        read(json.dumps(value, indent=indent))
    except UserError as error:
        assert "broken" not in str(error)


def test_a_list_of_stages_in_a_known_format_is_a_pack(tmp_path):
    one = json.loads(samples.token_json(SAMPLER, "XBTRFS", ["2*fast"]))
    (tmp_path / "f").write_text(json.dumps([one, one], indent=1))
    assert [level.roster for level in packs.read_pack(tmp_path / "f").levels] == [("fast",) * 2] * 2


@pytest.mark.parametrize("zeros", ["{}", "{ }", "{0}", "{ 0, }"])
@pytest.mark.parametrize("empty_rows", [(0,), (0, 1, 2), (4, 8), (12,)])
def test_a_c_row_of_empty_braces_is_zeros(zeros, empty_rows):
    rows = ["0" * 13 if y in empty_rows else row for y, row in enumerate(stage(0))]
    written = [zeros if y in empty_rows else "{" + ", ".join(rows[y]) + "}" for y in range(13)]
    level, _ = read("void f() {}\nint m[13][13] = {\n" + ",\n".join(written) + "\n};", DIGITS)
    assert level.cells == in_our_symbols(enlarged(rows))


SPOILT_STAGES = {
    "a short row": numbers([stage(1)[0][1:], *stage(1)[1:]]),
    "rows of any length": numbers(row[: 13 - y % 5] for y, row in enumerate(stage(1))),
    "a flat list that is short": numbers(["".join(stage(1))[1:]])[0],
    "too small": numbers(stage(1, 8, 7)),
    "too many symbols": [list(range(13 * y, 13 * y + 13)) for y in range(13)],
}


@pytest.mark.parametrize("kind", SPOILT_STAGES)
def test_a_stage_that_is_left_out_is_named_and_so_is_the_new_numbering(kind, tmp_path):
    stages = [numbers(stage(0)), SPOILT_STAGES[kind], numbers(stage(2))]
    (tmp_path / "f").write_text("".join(f"level{n} = {rows}\n" for n, rows in enumerate(stages)))
    pack = packs.read_pack(tmp_path / "f", parse_legend(DIGITS))
    (problem,) = pack.problems
    assert "f:2:" in str(problem)
    (note,) = pack.notes
    assert "'f 3' is stage 2" in note


def test_a_file_that_is_left_out_of_a_folder_does_not_renumber_the_rest_unsaid(tmp_path):
    for name in "1234":
        (tmp_path / name).write_text("\n".join(SAMPLER.cells) if name in "13" else "spoilt")
    (note,) = packs.read_pack(tmp_path).notes
    assert "'3' is stage 2" in note


RECTANGLES = json.loads(samples.rectangle_json(SAMPLER))
TOKENS = json.loads(samples.token_json(SAMPLER, "XBTRFS", []))


@pytest.mark.parametrize(
    ("fork", "part"),
    [
        (RECTANGLES | {"spawn": {"enemy": {"list": [{"kind": 3}]}}}, "spawn.enemy.list"),
        (RECTANGLES | {"spawn": {"enemy": {"list": "ab"}}}, "spawn.enemy.list"),
        (RECTANGLES | {"spawn": {"player": {"locations": [[1, 2]]}}}, "spawn.player.locations"),
        (RECTANGLES | {"spawn": {"enemy": {"locations": [{"x": 9600, "y": 0}]}}}, "spawn"),
        (RECTANGLES | {"spawn": ["top"]}, "spawn"),
        (TOKENS | {"bots": ["4*hovercraft"]}, "bots"),
        (TOKENS | {"bots": {"basic": 4}, "name": {"en": "One"}}, "bots"),
        (samples.tmx(SAMPLER).replace(b'"2.5"', b'"slow"'), "spawn_interval"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fork_of_a_format_loads_with_a_note_on_what_was_not_read(fork, part):
    level, notes = read(fork if isinstance(fork, bytes) else json.dumps(fork))
    assert level.cells == SAMPLER.cells
    assert f"'{part}' is not read" in notes


def test_a_forks_own_names_for_enemies_and_its_base_are_read():
    enemies = [{"type": "fast"}, {"type": "armor", "drop": "random"}]
    spawn = {"enemy": {"list": enemies}, "bases": [{"x": 64, "y": 640}]}
    level, notes = read(json.dumps(RECTANGLES | {"spawn": spawn}))
    assert (level.roster, level.carriers, level.base, notes) == (
        ("fast", "armor"),
        (1,),
        (2, 20),
        "",
    )


@pytest.mark.parametrize(
    "entry",
    [
        '{{"type": "brick", "x": {x}, "y": {y}}},',
        '{{\n "x": {x},\n "y": {y}\n}},',
        '<tile x="{x}" y="{y}" type="3"/>',
        "<tile><row>{y}</row><column>{x}</column></tile>",
        "[{x}, {y}],",
        "walls.add(new Brick({x}, {y}));",
        "brick {x} {y}",
        "{x},{y},steel",
    ],
)
def test_a_list_of_coordinates_is_called_one(entry):
    text = "\n".join(entry.format(x=16 * (n % 7), y=16 * (n // 7)) for n in range(40))
    with pytest.raises(UserError, match="list of coordinates"):
        read(f"[\n{text}\n]")


@pytest.mark.parametrize(
    "text",
    [
        lines([[str(26 * y + x) for x in range(26)] for y in range(26)], glue=","),
        json.dumps([[(7 * x + 13 * y) % 60 for x in range(13)] for y in range(13)]),
        lines([[chr(0x4E00 + 13 * y + x) for x in range(13)] for y in range(13)]),
    ],
    ids=["sheet", "json", "characters"],
)
def test_too_many_different_symbols_are_named_as_the_cause(text):
    with pytest.raises(UserError, match=r"has \d+ different symbols"):
        read(text)
