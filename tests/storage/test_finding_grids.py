"""The same stages, wrapped as people and their languages wrap them."""

import json
from pathlib import PurePath
from random import Random

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.others.grids.grid import Grid
from tanks3d.levels.others.text_grids import grids_in
from tanks3d.storage.source import Source


def stage(seed, width=13, height=13):
    """Rows of digits: lanes of 0, and a walled place for the base."""
    dice = Random(seed)
    rows = [
        "".join(dice.choice("1112345") if x % 2 and y % 4 else "0" for x in range(width))
        for y in range(height - 2)
    ]
    return [*rows, "111".center(width, "0"), "101".center(width, "0")]


def found(text):
    """Each grid as rows of symbols, or else why it is spoilt."""
    try:
        grids = list(grids_in(Source(PurePath("f"), text.encode())))
    except UserError as error:
        return [str(error)]
    return [
        ["".join(grid.symbols[ord(code)] for code in row) for row in grid.layers[0]]
        if isinstance(grid, Grid)
        else str(grid)
        for grid in grids
    ]


def lines(rows, form="{}", glue="", between="\n"):
    return between.join(form.format(glue.join(row), n=n) for n, row in enumerate(rows, 1))


def numbers(rows):
    return [list(map(int, row)) for row in rows]


def wrapped(symbols, count):
    return lines([symbols[at : at + count] for at in range(0, len(symbols), count)], "{},", ", ")


WRAPPERS = {
    "bare": lines,
    "titled": lambda r: f"Level 12\n{lines(r)}\nthe end",
    "banner": lambda r: "{0}\n# my stage #\n{0}\n".format("#" * len(r[0])) + lines(r),
    "sizes and roster": lambda r: f"{len(r[0])} {len(r)}\n{lines(r, glue=' ')}\nAABBCCAADDAABBCC",
    "double spaced": lambda r: "title\n" + lines(r, between="\n\n"),
    "remarks": lambda r: lines(r, "{} // row {n}", " "),
    "semicolons": lambda r: lines(r, "{};", ";"),
    "numpy": lambda r: lines([[f"{int(s):e}" for s in row] for row in r], glue=" "),
    "exponents": lambda r: lines([[f"{int(s):.0E}" for s in row] for row in r], glue=","),
    "tabs": lambda r: lines(r, glue="\t"),
    "colons": lambda r: lines(r, glue=":"),
    "quoted cells": lambda r: lines(r, '"{}"', '","'),
    "sheet with margins": lambda r: "Stage" + "," * (len(r[0]) + 1) + "\n" + lines(r, ",{},", ","),
    "numbered sheet": lambda r: (
        "," + ",".join(map(str, range(1, len(r[0]) + 1))) + "\n" + lines(r, "{n},{}", ",")
    ),
    "markdown": lambda r: lines(r, "| {} |", " | "),
    "ini": lambda r: "[stage]\n" + lines(r, "row{n}={}", ","),
    "yaml list": lambda r: "map:\n" + lines(r, "  - {}"),
    "yaml block": lambda r: "map: |\n" + lines(r, "  {}"),
    "basic": lambda r: "REM stage\n" + lines(r, "DATA {}", ","),
    "assembler": lambda r: "stage:\n" + lines(r, "  .byte {} ; row", ","),
    "xml": lambda r: "<stage>\n" + lines(r, '<row y="{n}">{}</row>') + "\n</stage>",
    "xml attributes": lambda r: "<stage>\n" + lines(r, '<row cells="{}"/>') + "\n</stage>",
    "xml text": lambda r: f"<stage>{lines(r, glue=',')}</stage>",
    "json": lambda r: json.dumps({"speeds": [1, 2, 4, 8, 1, 2], "grid": numbers(r)}),
    "json, a number to a line": lambda r: json.dumps({"grid": numbers(r)}, indent=1),
    "json strings": lambda r: json.dumps({"name": "A ford", "rows": r}, indent=1),
    "json lists in strings": lambda r: json.dumps([",".join(row) for row in r], indent=1),
    "doubled": lambda r: (
        lines(r, glue=" ") if len(r) == 11 else lines([s * 2 for s in x] for x in r)
    ),
    "dashes": lambda r: lines(r, glue="-"),
    "json letters": lambda r: json.dumps([list(row) for row in r]),
    "json by number": lambda r: json.dumps(dict(enumerate(r))),
    "json row objects": lambda r: json.dumps([{"kind": "a", "row": row} for row in r]),
    "json in one string": lambda r: json.dumps({"map": "\r\n".join(r)}),
    "json flat": lambda r: json.dumps(
        {"width": len(r[0]), "height": len(r), "data": numbers(["".join(r)])[0]}
    ),
    "flat, wrapped anyhow": lambda r: (
        f"cols = {len(r[0])}; rows = {len(r)}\nm = [\n{wrapped(''.join(r), 23)}\n]"
    ),
    "flat, from the bracket": lambda r: "int m[] = {" + lines(r, "{}", ",", ",\n") + "};",
    "c": lambda r: "int m[][13] = { /* it's a map */\n" + lines(r, "{{{}}}, // {n}", ", ") + "\n};",
    "c, rows wrapped": lambda r: "m = {\n" + ",\n".join(f"{{{wrapped(x, 7)}}}" for x in r) + "};",
    "java": lambda r: "int[][] m = {\n" + lines(r, "new int[]{{{}}},", ",") + "\n};",
    "java calls": lambda r: "rows = new List();\n" + lines(r, 'rows.add("{}");'),
    "java sum": lambda r: "String m =\n" + lines(r, '"{}\\n"', between=" +\n") + ";",
    "rows ended by bars": lambda r: "m =\n" + lines(r, '"{}|"', ",", " +\n") + ";",
    "assignments": lambda r: "var m = new Map();\n" + lines(r, 'm[{n}] = "{}";'),
    "python": lambda r: f'M = """{lines(r)}"""',
    "python tuples": lambda r: "M = (  # one's own\n" + lines(r, "({}),  # row", ", ") + "\n)",
    "javascript": lambda r: f"const m = `{lines(r)}`;",
    "rust": lambda r: "const M: &'static [&[u8]] = &[\n" + lines(r, "&[{}],", ", ") + "\n];",
    "lisp": lambda r: "(def m '(\n" + lines(r, "({})", " ") + "))",
    "lua": lambda r: f"local m = [[\n{lines(r)}]]",
}
SIZES = [(13, 13), (26, 26), (17, 11)]


@pytest.mark.parametrize("name", WRAPPERS)
def test_a_grid_is_found_in_any_wrapping(name):
    for size in SIZES:
        rows = stage(name, *size)
        text = WRAPPERS[name](rows)
        assert found(text) == found(text.replace("\n", " \r\n")) == [rows], text


@pytest.mark.parametrize("name", WRAPPERS)
def test_several_grids_are_found_in_order(name):
    for size in SIZES:
        stages = [stage(seed, *size) for seed in range(3)]
        text = "\n\n\n".join(map(WRAPPERS[name], stages))
        assert found(text) == stages, text


@pytest.mark.parametrize("name", WRAPPERS)
def test_a_row_with_a_slip_is_never_passed_over(name):
    for width, height in SIZES:
        for row in (0, 1, height // 2, height - 1):
            rows = stage(row, width, height)
            rows[row] = rows[row][1:]
            text = WRAPPERS[name](rows)
            assert all(isinstance(each, str) for each in found(text)), text


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n-\n", "\n=============\n", "\n; next\n"])
def test_stages_in_one_text_may_be_parted_by_anything_or_nothing(between):
    stages = [stage(seed) for seed in range(2)]
    assert found(between.join(map(lines, stages))) == stages


@pytest.mark.parametrize("inside", ["", "# the lower half", "// the lower half"])
@pytest.mark.parametrize("at", [1, 6, 13, 20])
def test_an_empty_line_or_a_comment_does_not_cut_a_stage_in_two(inside, at):
    rows = stage(0, 26, 26)
    assert found("\n".join([*rows[:at], inside, *rows[at:]])) == [rows]


@pytest.mark.parametrize("form", ["{}", "    '{}',"])
@pytest.mark.parametrize("trim", [str, str.rstrip, "{}  ".format])
def test_spaces_are_symbols_even_where_an_editor_has_trimmed_them(form, trim):
    for seed in range(10):
        rows = [row.replace("0", " ") for row in stage(seed)]
        text = lines(map(trim, rows), form) + "\n"
        assert found(text) == [[row.replace(" ", "space") for row in rows]], text


def test_a_short_last_row_of_rare_symbols_among_spaces_is_a_row():
    rows = [row.replace("0", " ") for row in stage(0, 26, 26)[:-1]] + ["    P  E"]
    assert len(found(lines(rows))[0]) == 26


def test_the_empty_fields_of_a_sheet_are_symbols():
    text = lines(stage(0), glue=",").replace("0", "")
    assert found(text) == [[row.replace("0", "space") for row in stage(0)]]


@pytest.mark.parametrize("row", [0, 5, 12])
@pytest.mark.parametrize("code", ["[0] * 13", "Array(13).fill(0)", "EMPTY_ROW"])
def test_a_row_that_code_would_make_is_named(row, code):
    rows = list(map(str, numbers(stage(0))))
    rows[row] = code
    assert "never run" in found("m = [\n" + ",\n".join(rows) + "\n]")[0]


@pytest.mark.parametrize(
    "other",
    [
        "speeds = [1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 1]",
        "\n".join(["#" * 40] * 9),
        "enemies = " + json.dumps(numbers(stage(5, 20, 35))),
        "counts = " + json.dumps([[18, 2, 0, 0]] * 35),
        "\n".join(f'load("maps/stage_{n:02}.json");' for n in range(30)),
        "\n".join(f"self.x{n} = self.y{n} + 1 * 2" for n in range(10)),
    ],
    ids=lambda text: text[:9],
)
def test_tables_banners_and_code_are_no_grids(other):
    assert found(f"{other}\n\nmap = {numbers(stage(0))}\n\n{other}") == [stage(0)]
    assert "no grid" in found(f"{other}\n" + "print(a longer line of code)\n" * 3)[0]


def test_a_top_row_of_rare_symbols_is_a_row():
    for width in (13, 15):
        rows = ["6789" * 4][0][:width], *stage(0, width)[1:]
        assert found(lines(rows)) == [list(rows)]


def test_a_thousand_rows_are_searched_only_if_some_of_them_have_a_ground():
    dice = Random(0)
    figures = [map(str, dice.sample(range(1000), 13)) for _ in range(1100)]
    assert "no grid" in found(lines(figures, glue=" "))[0]
    rich_stage = ["".join(dice.choices("000000123456789ABC", k=13)) for _ in range(13)]
    assert found("\n\n".join([lines(rich_stage, glue=" ")] * 90)) == [rich_stage] * 90


def test_a_spreadsheets_empty_last_column_is_left_out_with_a_note():
    fields = [[symbol.strip("0") for symbol in row] for row in stage(0)]
    for form, note_count in (("{}", 0), ("{},", 1)):
        (grid,) = grids_in(Source(PurePath("f"), lines(fields, form, ",").encode()))
        assert grid.size == (13, 13)
        assert sum("last column" in note for note in grid.notes) == note_count
