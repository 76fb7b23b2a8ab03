import json
from pathlib import PurePath

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.collection import packs
from tanks3d.levels.others.formats import Remarks, read_levels
from tanks3d.levels.others.grids.legend import parse_legend
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.storage.source import Source
from tests.storage.test_finding_grids import lines, numbers, stage
from tests.support import DATA, tanks3d

AWKWARD = DATA / "awkward-levels"
CASES = json.loads((AWKWARD / "expected.json").read_text())
DIGITS = "0=empty,1=brick,2=steel,3=water,4=trees,5=ice"


def read(rows, legend=DIGITS, *more):
    remarks, text = Remarks(), rows if isinstance(rows, str) else lines(rows)
    levels = read_levels(Source(PurePath("f"), text.encode()), parse_legend(legend, *more), remarks)
    return levels[0], " ".join(remarks.notes)


def marked(rows, **marks):
    grid = [list(row) for row in rows]
    for symbol, spots in marks.items():
        for x, y in spots:
            grid[y][x] = symbol
    return list(map("".join, grid))


def enlarged(rows, times=2):
    return ["".join(times * symbol for symbol in row) for row in rows for _ in range(times)]


def in_our_symbols(rows):
    return tuple(row.translate(str.maketrans("012345", ".#@~%-")) for row in rows)


@pytest.mark.parametrize("name", CASES)
def test_awkward_files_are_read_rightly_or_refused_with_the_cause(name):
    case = CASES[name]
    options = dict(zip(case["args"][::2], case["args"][1::2], strict=True))
    legend = parse_legend(options.get("--legend", ""), options.get("--scale"))
    words = case.get("or_refusal_naming")
    if words and words != "steel:cell":
        with pytest.raises(UserError, match=words):
            packs.read_pack(AWKWARD / case["file"], legend)
        return
    level = packs.read_pack(AWKWARD / case["file"], legend).level(int(options.get("--stage", 1)))
    assert list(level.cells) == case["terrain"]
    if "spawns" in case:
        assert [[x + 1, y + 1] for x, y in level.enemy_spawns] == case["spawns"]


def test_the_command_line_names_every_unknown_symbol_of_a_folder_and_takes_a_leading_minus(
    tmp_path,
):
    (tmp_path / "1").write_text(lines(stage(0), glue=",").replace("0", "-1"))
    (tmp_path / "2").write_text(lines(marked(stage(1), X=[(3, 0)])))
    assert "--legend 0=...,1=...,2=...,3=...,4=...,5=...,X=...,-1=..." in (
        tanks3d("show", tmp_path).stderr
    )
    shown = tanks3d(
        "show", tmp_path, "--json", "--stage", 2, "--legend", f"-1=empty,X=enemy,{DIGITS}"
    )
    assert json.loads(shown.stdout)["spawns"] == [[7, 1]]


@pytest.mark.parametrize("times", [1, 2, 4])
@pytest.mark.parametrize("whole", [True, False])
def test_a_place_is_marked_by_its_top_left_or_by_all_that_it_covers(times, whole):
    tiles = {"E": [(6, 12)], "P": [(0, 12)], "Q": [(2, 12)], "R": [(4, 12)], "X": [(2, 0), (3, 0)]}
    if whole:
        rows = enlarged(marked(stage(0), **tiles), times)
    else:
        corners = {s: [(x * times, y * times) for x, y in spots] for s, spots in tiles.items()}
        rows = marked(enlarged(stage(0), times), **corners)
    legend = f"{DIGITS},E=base,P=player1,Q=player2,R=player3,X=enemy"
    level, notes = read(rows, legend, {1: "tiles", 2: "cells", 4: "pieces"}[times])
    assert (level.cells, level.base, notes) == (in_our_symbols(enlarged(stage(0))), (12, 24), "")
    assert level.player_spawns == ((0, 24), (4, 24), (8, 24))
    assert level.enemy_spawns == ((4, 0), (6, 0))


def test_one_symbol_may_mark_all_players():
    level, _ = read(marked(stage(0), P=[(2, 12), (10, 12)]), f"{DIGITS},P=player1")
    assert level.player_spawns == ((4, 24), (20, 24))


@pytest.mark.parametrize("row", ["0000111110000", "2222222222222"])
def test_an_unmarked_base_erases_no_wall_and_says_where_it_went(row):
    rows = [*stage(0)[:11], "0" * 13, row]
    level, notes = read(rows)
    assert level.cells == in_our_symbols(enlarged(rows))
    assert "column 13, row 23" in notes


def test_a_border_is_cut_off_and_is_steel_inside_the_field():
    rows = ["Z" * 17] * 2 + [f"ZZ{row}ZZ" for row in marked(stage(0), Z=[(0, 4)])] + ["Z" * 17]
    level, notes = read(rows, f"{DIGITS},Z=border")
    assert level.cells == in_our_symbols(enlarged(marked(stage(0), **{"2": [(0, 4)]})))
    assert "steel there" in notes


def test_part_bricks_at_the_smaller_scales_are_pieces():
    by_parts, _ = read(marked(enlarged(stage(0)), h=[(2, 0)]), f"{DIGITS},h=brick:##..")
    by_pieces, _ = read(marked(enlarged(stage(0), 4), **{"1": [(4, 0), (5, 0)]}), DIGITS, "pieces")
    assert by_parts == by_pieces
    assert by_parts.missing_pieces == {(4, 1), (5, 1)}


@pytest.mark.parametrize(
    ("rows", "settled"),
    [
        (stage(0, 15, 13), False),
        (stage(0, 31, 21), False),
        (enlarged(stage(0), 4), False),
        (enlarged(stage(0, 15, 13)), True),
        (enlarged(stage(0, 9, 7)), True),
        (enlarged(stage(0, 25, 25)), True),
    ],
)
def test_the_scale_is_asked_for_unless_the_grid_shows_it(rows, settled):
    for text, legend in ((rows, DIGITS), (in_our_symbols(rows), "")):
        if settled:
            assert read(text, legend)[0].cells == in_our_symbols(rows)
        else:
            with pytest.raises(LegendNeeded, match="--scale"):
                read(text, legend)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            lines(["#" * 26, *in_our_symbols(enlarged(stage(0)))]),
            "f:1:1: this line was taken as a row",
        ),
        ("\n\n".join([lines(in_our_symbols(stage(0, 41, 12)))] * 2), "inside one stage"),
        ("\n\n".join([lines(in_our_symbols(stage(0, 15, 13)))] * 2), "to part two stages"),
    ],
    ids=["banner", "one stage", "two stages"],
)
def test_what_could_be_read_either_way_gets_a_note(text, note):
    assert note in read(text, "", "tiles")[1]


def test_a_dash_is_not_taken_for_ice_where_it_is_the_ground():
    text = lines(stage(0)).translate(str.maketrans("012345", "-#####"))
    with pytest.raises(LegendNeeded, match="'-'"):
        read(text, "")


@pytest.mark.parametrize("order", ["columns", "bottom-up"])
def test_a_stage_stored_in_another_order_is_noticed(order):
    rows = (
        stage(0)[::-1] if order == "bottom-up" else list(map("".join, zip(*stage(0), strict=True)))
    )
    as_it_lies, notes = read(rows)
    assert as_it_lies.cells == in_our_symbols(enlarged(rows))
    assert as_it_lies.base == ((12, 0) if order == "bottom-up" else (24, 12))
    assert f"--lines {order}" in notes
    assert read(rows, DIGITS, None, order) == read(stage(0))


def test_a_stage_that_the_legend_misses_is_not_skipped_but_a_sprite_is(tmp_path):
    sprite = lines(["ab" * 8, "a" * 16] * 8)
    (tmp_path / "f").write_text(f"{numbers(stage(0))}\n\n{sprite}\n\n{numbers(stage(1))}")
    pack = packs.read_pack(tmp_path / "f", parse_legend(DIGITS))
    assert ([level.name for level in pack.levels], len(pack.problems)) == (["f 1", "f 3"], 1)
    with pytest.raises(LegendNeeded, match="'X'"):
        read(f"{lines(marked(stage(0), X=[(0, 0)]))}\n\n{lines(stage(1))}")


def test_a_folder_of_scripts_is_read_but_a_script_beside_levels_is_not(tmp_path):
    (tmp_path / "stages.py").write_text(f"STAGES = {[numbers(stage(n)) for n in range(3)]}")
    assert len(packs.read_pack(tmp_path, parse_legend(DIGITS)).levels) == 3
    (tmp_path / "1.txt").write_text(lines(stage(0)))
    assert len(packs.read_pack(tmp_path, parse_legend(DIGITS)).levels) == 1


def test_the_smallest_grid_is_read_as_release_0_1_1_read_it():
    level, notes = read(["##....", "..#...", "...###", "###..#"], "", "cells")
    assert level.cells == ("##....", "..#...", "....##", "##...#")
    assert (level.base, level.player_spawns) == ((2, 2), ((0, 2), (4, 2)))
    assert level.enemy_spawns == ((2, 0), (4, 0), (0, 0))
    assert "2 cells of terrain are left out" in notes


@pytest.mark.parametrize(("symbol", "legend"), [("%", ""), ("-", ""), ("4", DIGITS)])
def test_trees_and_ice_do_not_move_the_base_as_in_release_0_1_1(symbol, legend):
    rows = [*stage(0)[:11], "0" * 13]
    level, notes = read([*(rows if legend else in_our_symbols(rows)), symbol * 13], legend)
    assert level.base == (12, 24)
    assert level.cells[25].count(".") == 2
    assert "4 cells of terrain are left out" in notes


@pytest.mark.parametrize(
    ("foot", "base"),
    [
        (["1111", "1001", "1111"], (12, 24)),
        (["2222", "2002", "2222", "0000"], (12, 23)),
        (["1111", "1001"], (12, 24)),
        (["111111", "100001", "111111"], (12, 24)),
        (["11110000", "10010000", "10010000"], (10, 24)),
        (["1111", "1001", "1001", "1111", "0000", "0000"], (12, 21)),
        (["1111", "1001", "10E1"], (12, 24)),
        (["1111", "1001", "10E1", "1111"], (12, 23)),
        (["1111", "1EE1", "1111"], (12, 24)),
    ],
)
def test_the_eagle_goes_inside_its_fort_however_shallow(foot, base):
    rows = enlarged(stage(0))[:16]
    rows += ["0" * 26] * (10 - len(foot)) + [row.center(26, "0") for row in foot]
    assert read(rows, f"{DIGITS},E=base")[0].base == base
