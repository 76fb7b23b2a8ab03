from dataclasses import replace
from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tanks3d.errors import UserError
from tanks3d.levels.collection import packs
from tanks3d.levels.others.formats import read_levels
from tanks3d.levels.others.grids.legend import parse_legend
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.levels.ours import native
from tanks3d.rules.level import CLASSIC_KINDS, THEMES, Level
from tanks3d.storage.source import Source

ORCHARD = next(level for level in packs.campaign().levels if level.name == "The Orchard")
PLAIN = "\n".join(ORCHARD.cells) + "\n"
NUMBERS = PLAIN.translate({ord(symbol): f"{n} " for n, symbol in enumerate(".#@~%-")})
LEGEND = "0=empty,1=brick,2=steel,3=water,4=trees,5=ice"
HABITS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: "  " + text.replace("\n", "\n  "),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "title": lambda text: "Stage 2: my orchard\n" + text,
    "comment as title": lambda text: "# Stage 2\n" + text,
    "ruled title": lambda text: "------- Stage two --------\n" + text,
    "capitals": str.upper,
    "no last newline": str.rstrip,
}


def read(text, legend=""):
    data = text if isinstance(text, bytes) else text.encode()
    return read_levels(Source(PurePath("level.txt"), data), parse_legend(legend))[0]


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize(
    ("text", "legend"),
    [
        (PLAIN, ""),
        (NUMBERS, LEGEND),
        (NUMBERS.replace(" ", ","), LEGEND),
        (native.write(ORCHARD), ""),
    ],
    ids=["plain", "numbers", "commas", "native"],
)
def test_files_read_the_same_however_they_were_saved(text, legend, habit):
    assert read(HABITS[habit](text), legend).cells == ORCHARD.cells


def test_thirteen_by_thirteen_means_tiles():
    level = read("\n".join(["#@~%-........"] * 13))
    assert (level.width, level.cells[1][:12]) == (26, "##@@~~%%--..")


def test_any_size_gets_a_base_and_spawns_in_the_usual_places():
    level = read("\n".join(["#" * 60] * 40))
    assert (level.base, level.player_spawns) == ((29, 38), ((25, 38), (33, 38)))
    assert level.cells[39][28:32] == "#..#"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.replace(".", "x", 1), "level.txt:1:1: unknown symbol 'x'"),
        (PLAIN.replace("%", "\x1b", 1), r"level.txt:3:3: unknown symbol '\\?\S* ?'"),
        (PLAIN[1:], "level.txt:1:25: this row has 25 cells where the others have 26"),
        (PLAIN.encode("utf-16"), "level.txt: not UTF-8 text but UTF-16"),
        (f"Лес\n{PLAIN}".encode("cp1251"), "level.txt:1:1: not UTF-8"),
        ("", "empty"),
        ("..\n..", "no grid"),
        ("." * 257, "6 to 256 symbols"),
        ("......\n" * 9999, "6x9999 cells"),
        ("tanks3d level 99\n", "version 99"),
        (
            "tanks3d level 1\ntheme: mars\nmap:\n" + PLAIN,
            "level.txt:2:8: theme: 'mars' is not one of",
        ),
        ("tanks3d level 1\nenemys: 3 fast\nmap:\n" + PLAIN, "level.txt:2:1: .*'enemys'"),
        ("tanks3d level 1\nenemies: 999999 fast\nmap:\n" + PLAIN, "more than 10,000"),
        ("tanks3d level 1\nspawns: 26,1\nmap:\n" + PLAIN, "not inside the field"),
        ("tanks3d level 1\nspawns: 12,24\nmap:\n" + PLAIN, "overlaps the base"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_broken_file_gets_its_place_and_cause(text, message):
    with pytest.raises(UserError, match=message):
        read(text)


def test_a_legend_is_asked_for_and_never_guessed():
    with pytest.raises(LegendNeeded, match="--legend") as asked:
        read(NUMBERS)
    assert asked.value.symbols == ["0", "1", "2", "4"]


def test_a_legend_may_tell_letter_cases_apart():
    assert read("bB....\n" * 4, "b=brick,B=trees").cells[0] == "#%...."


@st.composite
def levels(draw):
    width, height = draw(st.integers(6, 16)), draw(st.integers(6, 16))
    rows = [draw(st.text(".#@~%-", min_size=width, max_size=width)) for _ in range(height)]
    columns = st.integers(0, width - 2)
    level = Level.usual(
        draw(st.sampled_from(["A: b", "// <c>", "坦克", "map:"])), rows, (draw(columns), 0)
    )
    spots = st.tuples(columns, st.integers(2, height - 2))
    bricks = [
        (2 * x, 2 * y) for y, row in enumerate(level.cells) for x, c in enumerate(row) if c == "#"
    ]
    return replace(
        level,
        theme=draw(st.sampled_from(("", *THEMES))),
        roster=tuple(draw(st.lists(st.sampled_from(CLASSIC_KINDS)))),
        carriers=tuple(draw(st.lists(st.integers(0, 30)))),
        player_spawns=tuple(draw(st.lists(spots, min_size=2, max_size=4))),
        enemy_spawns=tuple(draw(st.lists(spots, min_size=1))),
        missing_pieces=frozenset(bricks[:: draw(st.integers(1, 9))]),
        enemies_at_once=draw(st.none() | st.integers(1, 400)),
        spawn_interval=draw(st.none() | st.integers(0, 400)),
    )


@given(levels())
def test_every_level_survives_save_and_load(level):
    assert read(native.write(level)) == level
    assert native.write(level).startswith("tanks3d level 1") == (len(level.player_spawns) == 2)


def test_a_folder_is_in_natural_order_and_names_what_it_cannot_read(tmp_path):
    for name in ("10", "2", "1"):
        (tmp_path / name).write_text(PLAIN)
    (tmp_path / "README.txt").write_text("Hello")
    (tmp_path / "shot.png").write_bytes(b"\x89PNG")
    (tmp_path / "3").write_text(PLAIN[1:])
    pack = packs.read_pack(tmp_path)
    assert [level.name for level in pack.levels] == ["1", "2", "10"]
    assert len(pack.problems) == 1
    assert str(pack.problems[0]).startswith(f"{tmp_path / '3'}:1:")
