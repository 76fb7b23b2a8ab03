"""Each of the grid finder's thresholds, by a text just inside it and one just outside."""

from itertools import cycle, islice
from pathlib import PurePath
from random import Random
from string import ascii_lowercase

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.others.finding.likeness import is_drawn_with_spaces, is_prose
from tanks3d.levels.others.text_grids import grids_in
from tanks3d.storage.source import Source
from tests.storage.test_finding_grids import lines, stage, wrapped

REFUSED = "refused"


def sizes(text):
    """The size of each grid, or REFUSED in its place."""
    try:
        grids = list(grids_in(Source(PurePath("f"), text.encode())))
    except UserError:
        return [REFUSED]
    return [REFUSED if isinstance(grid, UserError) else grid.size for grid in grids]


def scattered(width, height, ground, others, glue=""):
    """A grid with that many of `0`, and the other symbols in turn in the remaining places."""
    symbols = ["0"] * ground + list(islice(cycle(others), width * height - ground))
    Random(0).shuffle(symbols)
    return lines([symbols[at : at + width] for at in range(0, len(symbols), width)], glue=glue)


def numbered(count):
    return list(map(str, range(1, count + 1)))


def picture(rows):
    """Spaces for the ground, with the ends of the rows trimmed."""
    return "\n".join(row.replace("0", " ").rstrip() for row in rows) + "\n"


def ragged(width, height):
    """Rows that touch the left edge, and of which only the first reaches the right one."""
    return ["#0" * (width // 2 - 1) + "##", *("#0" * (2 + y % 3) for y in range(height - 1))]


def ours(rows):
    return lines(row.translate(str.maketrans("012345", ".#@~%-")) for row in rows)


def with_line(rows, at, line):
    return lines([*rows[:at], line, *rows[at:]])


def solid_except(spaced):
    return picture(["#0#0#0#0#0##" if y < spaced else "#" * (3 + y % 5) for y in range(12)])


def with_uniform_columns(count):
    rows = scattered(12, 12, 36, "123").split("\n")
    return lines("ABCD"[:count] + row for row in rows)


def in_calls(marks):
    return "\n".join(f'{"(" * (marks // 2)}"{row}"{")" * (marks // 2)}' for row in stage(0))


CLASSIC = lines(stage(0))
WIDE = stage(0, 17, 11)
TINY = "##....\n..#...\n...###\n###..#\n"
TITLE_LINES = ["Little ford", "by a friend", "first version"]

# name: (the text for a number, {number: what is found})
THRESHOLDS = {
    "the shortest side beside a larger stage": (
        lambda height: f"{CLASSIC}\n\n{lines(stage(1, 20, height))}",
        {8: [(13, 13), (20, 8)], 7: [(13, 13), REFUSED]},
    ),
    "the least width that a file can declare": (
        lambda width: f"w = {width}; h = 12; m = {list(map(int, ''.join(stage(0, width, 12))))}",
        {10: [(10, 12)], 9: [REFUSED]},
    ),
    "the terrain in a mistyped row": (
        lambda terrain: with_line(WIDE, 0, "0101010101"[:terrain].center(10, "x")),
        {7: [(17, 11)], 8: [REFUSED]},
    ),
    "the title of a featureless field": (
        lambda length: "x" * (length - 1) + "\n" + lines(["." * 17] * 11),
        {199: [(17, 11)], 200: [REFUSED]},
    ),
    "the longest row that is wrapped over lines": (
        lambda width: ",\n".join(f"[{wrapped(row, 8)}]" for row in stage(0, width, 8)),
        {64: [(64, 8)], 72: [(8, 9)] * 8},
    ),
    "the longest flat stage without brackets": (
        lambda pad: wrapped([s.rjust(pad, "0") for s in "".join(stage(0, 52, 52))], 5),
        {5: [(52, 52)], 6: [REFUSED]},
    ),
    "the digits in a row's number": (
        lambda first: lines(f"{first + y} {row}" for y, row in enumerate(stage(0))),
        {100: [(13, 13)], 1000: [(18, 13)]},
    ),
    "the symbols in a row of a picture": (
        lambda count: picture([*ragged(16, 6), "#00" + "ABCDEFGHIJK"[: count - 2], *ragged(16, 5)]),
        {12: [(16, 12)], 13: [REFUSED]},
    ),
    "the digits in a picture": (
        lambda count: picture([row + str(1 + y % count) for y, row in enumerate(ragged(14, 12))]),
        {8: [(15, 12)], 9: [REFUSED]},
    ),
    "the rows that a rare symbol can be in": (
        lambda count: picture(["ZZZ"] * count + ragged(14, 11)),
        {2: [(14, 11)], 3: [(14, 14)]},
    ),
    "the rows of a picture that have spaces": (solid_except, {4: [(12, 12)], 3: [REFUSED]}),
    "the height of a picture with an empty line": (
        lambda height: picture([*ragged(12, 5), "", *ragged(12, height - 5)[1:]]),
        {18: [(12, 18)], 19: [REFUSED]},
    ),
    "the symbols that a mistyped row may lack": (
        lambda lacking: with_line(stage(0), 0, "0101010101010"[lacking:]),
        {2: [REFUSED], 3: [(13, 13)]},
    ),
    "the shortest mistyped row": (
        lambda length: with_line(WIDE, 0, "1010"[:length]),
        {3: [(17, 11)], 4: [REFUSED]},
    ),
    "the symbols that any map may have": (
        lambda count: scattered(6, 4, 14, "ABCDEFGH"[: count - 1]),
        {8: [(6, 4)], 9: [REFUSED]},
    ),
    "the symbols in a large map": (
        lambda count: scattered(40, 40, 900, numbered(count - 1), ","),
        {200: [(40, 40)], 201: [REFUSED]},
    ),
    "the symbols for a map's size": (
        lambda count: scattered(13, 13, 100, numbered(count - 1), ","),
        {33: [(13, 13)], 34: [REFUSED]},
    ),
    "the ground among characters": (
        lambda ground: scattered(20, 20, ground, "ABCDEFGHIJKL"),
        {80: [(20, 20)], 79: [REFUSED]},
    ),
    "the ground among words": (
        lambda ground: scattered(20, 20, ground, numbered(12), ","),
        {50: [(20, 20)], 49: [REFUSED]},
    ),
    "the symbols that fill whole columns": (with_uniform_columns, {3: [(15, 12)], 4: [REFUSED]}),
    "the marks of code": (
        lambda count: scattered(13, 13, 100, "=_>)"[:count]),
        {3: [(13, 13)], 4: [REFUSED]},
    ),
    "the small letters": (
        lambda count: scattered(13, 13, 100, ascii_lowercase[:count]),
        {14: [(13, 13)], 15: [REFUSED]},
    ),
    "the scraps of code among words": (
        lambda scraps: scattered(20, 10, 200 - scraps, ["a/b"], ","),
        {20: [(20, 10)], 21: [REFUSED]},
    ),
    "the variety in a word that is itself a row": (
        lambda kinds: scattered(13, 13, 100, [("abcde"[:kinds] * 3)[:10]], ","),
        {5: [(13, 13)], 4: [REFUSED]},
    ),
    "the lines of a title between two rules": (
        lambda count: "\n".join(["#" * 17, *TITLE_LINES[:count], "#" * 17, ours(WIDE)]),
        {2: [(17, 11)], 3: [REFUSED]},
    ),
    "the unusual symbols in a row of terrain": (
        lambda count: with_line(stage(0), 0, ("XYZ"[:count] * 7)[:13]),
        {2: [(13, 14)], 3: [(13, 13)]},
    ),
    "the comments between two rows": (
        lambda count: with_line(stage(0, 26, 26), 13, "\n".join(["// note"] * count)),
        {3: [(26, 26)], 4: [(26, 13)] * 2},
    ),
    "the brackets between two rows": (in_calls, {12: [(13, 13)], 14: [REFUSED]}),
    "the runs of one height that are stages": (
        lambda count: "\n\n".join(lines(stage(seed, 17, 6)) for seed in range(count)),
        {2: [(17, 12)], 3: [(17, 6)] * 3},
    ),
    "the flattest stage": (
        lambda height: "\n\n".join(lines(stage(seed, 20, height)) for seed in range(2)),
        {11: [(20, 22)], 12: [(20, 12)] * 2},
    ),
    "the tallest stage of a classic width": (
        lambda count: lines([*stage(0, 13, 13 * count)[:-1], "0" * 13][::-1]).replace("0\n", "1\n"),
        {4: [(13, 52)], 5: [(13, 13)] * 5},
    ),
    "the text around a tiny stage": (
        lambda length: "x" * (length - len(TINY)) + "\n" + TINY,
        {122: [(6, 4)], 123: [REFUSED]},
    ),
    "the lines of a picture that an even grid must account for": (
        lambda others: (
            picture([*["#0" * 6 + "#"] * 2, *["##" + "0" * 10 + "#"] * 11])
            + picture(["@0@"] * others).join(["\n", ""])
        ),
        {5: [(13, 13)], 6: [REFUSED]},
    ),
}


@pytest.mark.parametrize("name", THRESHOLDS)
def test_a_threshold_lies_between_two_texts(name):
    text_for, expected = THRESHOLDS[name]
    assert {number: sizes(text_for(number)) for number in expected} == expected


def test_a_real_word_has_four_different_letters():
    assert is_prose("a ford")
    assert not is_prose("a fox")


def test_commas_separate_once_most_rows_have_them():
    def rows(with_commas):
        return ["#,#,#,#"] * with_commas + ["#  # ##"] * (10 - with_commas)

    assert is_drawn_with_spaces(rows(6))
    assert not is_drawn_with_spaces(rows(7))


@pytest.mark.parametrize(("count", "cause"), [(150_000, "no grid"), (150_001, "too many lines")])
def test_the_limit_on_lines(count, cause):
    with pytest.raises(UserError, match=cause):
        list(grids_in(Source(PurePath("f"), b"x\n" * count)))
