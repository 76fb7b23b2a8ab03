"""The cursor and the layout helper, which all screens share."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

lengths = st.integers(0, 40)


class Ears:
    def __init__(self):
        self.heard = []
        self.play = self.heard.append


@given(st.lists(st.tuples(st.sampled_from(["top", "bottom", "left", "right"]), lengths, lengths)))
def test_strips_stay_in_their_box_and_never_overlap(engine, cuts):
    from tanks3d.ui.toolkit.canvas import Box
    from tanks3d.ui.toolkit.layout import Layout

    room = Layout(Box(10, 20, 900, 800))
    boxes = [getattr(room, edge)(size, gap) for edge, size, gap in cuts[:10]]
    boxes.append(room.rest)
    for index, box in enumerate(boxes):
        assert 10 <= box.x <= box.right <= 910
        assert 20 <= box.y <= box.bottom <= 820
        for other in boxes[:index]:
            beside = box.right <= other.x or other.right <= box.x
            above_or_below = box.bottom <= other.y or other.bottom <= box.y
            assert beside or above_or_below


@given(st.integers(1, 9), st.integers(1, 9), lengths)
def test_a_grid_fills_its_box_in_the_order_of_reading(engine, across, down, gap):
    from tanks3d.ui.toolkit.canvas import Box
    from tanks3d.ui.toolkit.layout import grid

    cells = grid(Box(10, 20, 900, 800), across, down, gap)
    assert len(cells) == across * down
    assert (cells[0].x, cells[0].y) == (10, 20)
    assert (cells[-1].right, cells[-1].bottom) == pytest.approx((910, 820))
    for left, right in pairwise(cells[:across]):
        assert right.x - left.right == pytest.approx(gap, abs=1e-9)


@pytest.mark.parametrize(("wraps", "end", "moves"), [(True, 0, 2), (False, 2, 1)])
def test_a_cursor_sounds_only_when_it_really_moves(engine, wraps, end, moves):
    from tanks3d.ui.toolkit.cursor import Cursor, list_route

    ears = Ears()
    chosen = []
    cursor = Cursor(ears, 1, list_route(3, {"right": 1}, wraps=wraps), chosen.append)
    handled = [cursor.on_action(action) for action in ("right", "right", "back", "choose")]
    assert handled == [True, True, False, True]
    assert chosen == [end]
    assert ears.heard == ["menu_move"] * moves + ["menu_choose"]


def test_the_cursor_keeps_its_column_across_a_row_of_wide_keys(engine):
    from tanks3d.ui.toolkit.keypad import Key, Keypad

    rows = [[Key(label, print) for label in labels] for labels in ("abcde", "XY", "fghij")]
    keypad = Keypad(Ears(), lambda: rows)
    visited = ""
    for action in ("left", "down", "down", "up", "right", "right", "up"):
        keypad.cursor.on_action(action)
        visited += keypad.selected.label
    assert visited == "eYjYXYd"
