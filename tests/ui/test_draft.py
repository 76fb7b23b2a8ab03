from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tanks3d.errors import UserError
from tanks3d.levels.ours import native
from tanks3d.rules.battle.audit import audit
from tanks3d.rules.level import BRICK, ICE, STEEL, WATER, ring
from tanks3d.ui.editor.draft import Draft, blank_level
from tanks3d.ui.editor.markers import MARKERS
from tanks3d.ui.editor.shapes import line, rectangle
from tanks3d.ui.library.words import describe_finding
from tests.storage.test_text_levels import read


def test_mirrored_painting_and_a_stroke_that_undoes_as_one():
    draft = Draft(blank_level())
    draft.mirror = "left-right"
    draft.begin_stroke()
    draft.paint(line((0, 4), (4, 4), 2), STEEL)
    draft.paint(rectangle((3, 7), (2, 6), 1), ICE)
    draft.end_stroke()
    assert draft.level.cells[5:7] == ("@" * 6 + "." * 14 + "@" * 6, "..--" + "." * 18 + "--..")
    draft.undo()
    assert not draft.unsaved


def test_fill_stops_at_other_terrain_and_spares_the_base():
    draft = Draft(blank_level())
    draft.paint(line((0, 5), (25, 5), 1), BRICK)
    draft.fill((3, 20), WATER)
    assert [draft.level.cells[row][10:16] for row in (4, 6, 24)] == ["......", "~~~~~~", "~#..#~"]


@pytest.mark.parametrize(
    ("terrain", "words"), [(STEEL, "sealed in by steel"), (WATER, "cut off by water")]
)
def test_a_shut_in_spawn_is_pointed_out(terrain, words):
    level = blank_level()
    assert not audit(level.painted(ring((12, 0), 1), BRICK))
    (finding,) = audit(level.painted(ring((12, 0), 1), terrain))
    assert finding.spot == (12, 0)
    assert words in describe_finding(finding)


spots = st.tuples(st.integers(0, 29), st.integers(0, 29))
edits = st.one_of(
    st.tuples(st.just("paint"), st.lists(spots), st.integers(0, 5)),
    st.tuples(st.just("place"), st.sampled_from(MARKERS), spots),
    st.tuples(st.just("resize"), st.integers(6, 30), st.integers(4, 30)),
)


@given(st.lists(edits, max_size=12))
def test_any_edits_can_be_saved_undone_and_redone(script):
    draft = Draft(blank_level())
    for name, *arguments in script:
        before = draft.level
        try:
            getattr(draft, name)(*arguments)
        except UserError:
            assert draft.level is before
    final = draft.level
    assert read(native.write(final)) == final
    for _ in script:
        draft.undo()
    assert draft.level == blank_level()
    for _ in script:
        draft.redo()
    assert draft.level == final


def test_shrinking_names_the_places_that_land_on_one_another_or_on_steel():
    level = replace(blank_level(), enemy_spawns=((0, 0), (2, 0), (24, 0)))
    assert Draft(level).resize(40, 40) == []
    assert Draft(level.painted([(21, 4)], STEEL)).resize(18, 22) == [
        "Now on top of one another: Enemy spawn 1 and Enemy spawn 2.",
        "Now on steel or water: Enemy spawn 3.",
    ]


def test_a_later_phase_is_painted_on_a_copy_of_the_one_before():
    draft = Draft(replace(blank_level(), goal="boss", roster=("bull",)))
    first = draft.level.cells
    draft.phase = 3
    draft.paint([(0, 5)], STEEL)
    draft.phase = 2
    draft.fill((0, 5), ICE)
    second, third = draft.level.later_maps
    assert (draft.level.cells, second[5][:2], third[5][:2]) == (first, "--", "@.")
    assert draft.shown.cells == second
    draft.undo()
    draft.undo()
    assert not draft.unsaved
