"""Our own stages, written in the symbols of other games, must be guessed back."""

import json
import shlex
import zipfile
from pathlib import PurePath
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tanks3d.levels.collection import packs
from tanks3d.levels.collection.neighbours import texts_around
from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.grid import Grid, encoded
from tanks3d.levels.others.grids.legend import parse_legend, parse_meaning, write_meanings
from tanks3d.levels.others.grids.painting import level_from
from tanks3d.levels.others.proposing.proposal import propose
from tanks3d.levels.others.text_grids import grids_in
from tanks3d.storage.source import Source
from tests.storage import samples
from tests.storage.test_finding_grids import lines, stage
from tests.storage.test_legends import AWKWARD, CASES, enlarged, in_our_symbols, marked
from tests.support import tanks3d

CAMPAIGN = packs.campaign().levels
OURS = ".#@~%-"


def grid_of(rows):
    symbols = tuple(dict.fromkeys(symbol for row in rows for symbol in row))
    return Grid("stage", "f", symbols, (encoded(rows, symbols),))


def written_in(symbols, level):
    return [[symbols[OURS.index(cell)] for cell in row] for row in level.cells]


def guessed(stages, *texts):
    grids = list(map(grid_of, stages))
    legend = propose(grids, texts).legend
    return [level_from(Drawing(grid, legend)).level for grid in grids]


def meanings(rows, *texts):
    return write_meanings(propose([grid_of(rows)], texts).legend.meanings)


@pytest.mark.parametrize(
    "symbols",
    ["012345", "012435", "120453", ".BSWTI", "SBIRTC", ["-1", "40", "7", "33", "8", "90"]],
)
def test_a_campaign_in_any_symbols_is_guessed_from_its_shapes(symbols):
    levels = guessed([written_in(symbols, level) for level in CAMPAIGN])
    assert [level.cells for level in levels] == [level.cells for level in CAMPAIGN]


WITH_PART_TILES = [
    ".v.........v.",
    ".#.>#<.>#<.#.",
    ".#..^...^..#.",
    ".#.vv...vv.#.",
    ".#.##.%.##.#.",
    ".^.^^.@.^^.^.",
    "uu.%%.U.%%.uu",
    "@@.}@{.}@{.@@",
    "UU.%%~~~%%.UU",
    ".#.%%...%%.#.",
    ".#.##...##.#.",
    ".#...###...#.",
    ".....#.#.....",
]
PART_TILES = dict(zip("#^>v<@U}u{", 2 * ["####", "##..", ".#.#", "..##", "#.#."], strict=True))


@pytest.mark.parametrize("order", [".#^>v<@U}u{~%", ".>v<^#}u{U@%~"])
def test_part_tiles_are_guessed_from_how_they_lie_and_from_their_runs_of_codes(order):
    rows = [[str(order.index(tile)) for tile in row] for row in WITH_PART_TILES]
    legend = propose([grid_of(rows)] * 5).legend
    for tile, parts in PART_TILES.items():
        wall = "brick" if tile in "#^>v<" else "steel"
        assert legend.meanings[str(order.index(tile))] == parse_meaning(f"{wall}:{parts}"), tile


def test_the_cartridges_digits_are_known_by_their_ground():
    digits = samples.stage_bytes(samples.SAMPLER).hex().upper()
    (level,) = guessed([[digits[start : start + 13] for start in range(0, len(digits), 14)]])
    assert level.cells[:20] == samples.SAMPLER.cells[:20]


NAMINGS = {
    "comment": "// 0 - empty, 5 - brick wall, 3 - steel wall, 1 - river, 2 - forest, 4 - ice",
    "words": "# 0 empty, 5 brick, 3 steel, 1 water, 2 bush, 4 ice",
    "constants": "WALL = 5\nIRON = 3\nWATER = 1\nGRASS = 2\nICE = 4\nWALL_WIDTH = 2",
    "wall beside brick": "tiles = {BRICK: 5, WALL: 3, WATER: 1, TREE: 2, SNOW: 4}",
    "defines": "#define T_BRICK 5\n#define T_STONE 3\n#define T_SEA 1\n#define T_TREE 2\n",
    "enum": "enum Tile { None, Water, Forest, Concrete, Ice, Brick };",
    "table": "| 5 | Brick |\n| 3 | Steel |\n| 1 | Water |\n| 2 | Trees |\n| 4 | Ice |",
    "switch": "".join(
        f"case '{number}':\n  add(new {name}Block(x, y));\n  break;\n"
        for number, name in enumerate(["Water", "Grass", "Metal", "Ice", "Brick"], 1)
    ),
    "chinese": "// 5：砖墙 3：铁墙 2：草 1：水 4：冰",
    "russian": "5 - кирпич\n3 - бетон\n1 - вода\n2 - лес\n4 - лёд",
}
ODDLY_NUMBERED = [row.translate(str.maketrans("012345", "053124")) for row in stage(0)]
ODD_LEGEND = "0=empty,1=water,2=trees,3=steel,4=ice,5=brick"


@pytest.mark.parametrize("naming", NAMINGS)
def test_names_in_a_file_beside_the_grid_are_believed(naming):
    assert meanings(ODDLY_NUMBERED) != ODD_LEGEND
    assert meanings(ODDLY_NUMBERED, NAMINGS[naming]) == ODD_LEGEND


def test_names_in_the_grids_own_file_are_believed():
    text = f"{NAMINGS['comment']}\n{lines(ODDLY_NUMBERED)}"
    proposal = propose(list(grids_in(Source(PurePath("f"), text.encode()))))
    assert (write_meanings(proposal.legend.meanings), proposal.unsure) == (ODD_LEGEND, set())


def test_a_numbering_of_something_else_is_not_believed():
    sprites = "enum Sprite { Brick, Steel, Water, Ice, Forest };"
    assert meanings(ODDLY_NUMBERED, sprites, NAMINGS["constants"]) == ODD_LEGEND


def test_names_are_looked_for_in_the_whole_project_and_in_its_zip(tmp_path):
    files = {"game/data/maps/1.txt": "", "game/src/tiles.h": "BRICK = 5", "other/x.h": "WATER = 5"}
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True)
            (tmp_path / name).write_text(text)
            if name.startswith("game"):
                archive.writestr(name, text)
    maps = tmp_path / "game/data/maps"
    assert list(texts_around(maps)) == []
    (tmp_path / "game/.gitignore").touch()
    for path in (maps, maps / "1.txt", tmp_path / "game.zip"):
        assert list(texts_around(path)) == ["BRICK = 5"]


def test_the_players_home_is_never_searched(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / ".git").mkdir()
    (tmp_path / "diary.txt").write_text("water")
    (tmp_path / "maps").mkdir()
    assert list(texts_around(tmp_path / "maps")) == []


def test_the_border_the_places_and_the_scale_are_guessed():
    rows = marked(stage(0, 15, 13), A=[(7, 12)], C=[(5, 12)], D=[(9, 12)], K=[(0, 0), (14, 0)])
    ringed = ["9" * 17, *(f"9{row}9" for row in rows), "9" * 17]
    (level,) = guessed([ringed], "1 - brick, 2 - steel, 3 - water, 4 - trees, 5 - ice")
    assert level.cells == in_our_symbols(enlarged(stage(0, 15, 13)))
    assert (level.player_spawns, level.enemy_spawns) == (((10, 24), (18, 24)), ((0, 0), (28, 0)))


@pytest.mark.parametrize(
    "turn", [lambda rows: list(zip(*rows, strict=True)), lambda rows: rows[::-1]]
)
def test_the_order_of_the_lines_is_guessed(turn):
    (level,) = guessed([turn(written_in("012345", CAMPAIGN[0]))])
    assert level.cells == CAMPAIGN[0].cells


def test_a_wide_field_of_cells_is_not_taken_for_twice_its_size():
    rows = [row + row[-4:] * 2 for row in written_in("012345", CAMPAIGN[0])]
    assert guessed([rows])[0].width == 34


def test_symbols_that_make_one_picture_get_one_meaning():
    rows = written_in("012345", CAMPAIGN[0])
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol == "1":
                row[x] = "67"[(x + y) % 2]
    assert meanings(rows).endswith("6=brick,7=brick")


def test_marks_on_corners_are_guessed_to_fill_their_cells():
    names = "1 - brick, 2 - steel, 3 - water, 4 - ice, 5 - trees"
    grids = list(grids_in(Source.from_file(AWKWARD / "corner-marks.ini")))
    legend = propose(grids, [names]).legend
    assert write_meanings(legend.meanings) == CASES["corner-marks.ini"]["args"][1]


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(6, 30), st.integers(4, 30), st.integers(1, 16), st.integers())
def test_any_grid_gets_a_whole_legend_that_can_be_written_and_read_back(width, height, kinds, seed):
    dice = Random(seed)
    symbols = [*map(str, range(-1, 20)), *"#@~%-.=*xyzBW", "Bf", "T3", "space", "é", "砖", "a.b"]
    symbols = dice.sample(symbols, kinds)
    grid = grid_of([dice.choices(symbols, k=width) for _ in range(height)])
    legend = propose([grid]).legend
    drawing = Drawing(grid, legend)
    assert (drawing.unknown, drawing.may_need_scale) == ([], False)
    assert parse_legend(write_meanings(legend.meanings)).meanings == legend.meanings


def test_the_command_line_guesses_and_prints_options_that_give_the_same(tmp_path):
    for number, level in enumerate(CAMPAIGN[:9]):
        (tmp_path / str(number)).write_text(lines(written_in("0#*345", level)))
    guess = tanks3d("show", tmp_path, "--json", "--stage", 9, "--legend", "guess")
    assert json.loads(guess.stdout)["terrain"] == list(CAMPAIGN[8].cells)
    options = shlex.split(guess.stderr.splitlines()[0].partition("the guess is ")[2])
    assert options[::2] == ["--legend", "--scale"]
    assert tanks3d("show", tmp_path, "--json", "--stage", 9, *options).stdout == guess.stdout
    mended = tanks3d("show", tmp_path, "--legend", "guess,*=ice")
    assert "*=ice" in mended.stderr
