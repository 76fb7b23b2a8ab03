"""Dividing a box into smaller ones, so that a screen gives sizes and never adds up positions.

room = Layout(box)
title = room.top(40, gap=10)
cancel, accept = columns(room.bottom(36), 2, gap=10)
body = room.rest
"""

from tanks3d.ui.toolkit.canvas import Box


class Layout:
    """The room in a box, handed out as strips that are cut from its edges.

    Each strip is as long as the room that is left, and `gap` stays empty on its inner side.
    """

    def __init__(self, box: Box) -> None:
        self.rest = box

    def top(self, height: float, gap: float = 0) -> Box:
        rest = self.rest
        used = height + gap
        self.rest = Box(rest.x, rest.y + used, rest.width, rest.height - used)
        return Box(rest.x, rest.y, rest.width, height)

    def bottom(self, height: float, gap: float = 0) -> Box:
        rest = self.rest
        self.rest = Box(rest.x, rest.y, rest.width, rest.height - height - gap)
        return Box(rest.x, rest.bottom - height, rest.width, height)

    def left(self, width: float, gap: float = 0) -> Box:
        rest = self.rest
        used = width + gap
        self.rest = Box(rest.x + used, rest.y, rest.width - used, rest.height)
        return Box(rest.x, rest.y, width, rest.height)

    def right(self, width: float, gap: float = 0) -> Box:
        rest = self.rest
        self.rest = Box(rest.x, rest.y, rest.width - width - gap, rest.height)
        return Box(rest.right - width, rest.y, width, rest.height)


def columns(box: Box, count: int, gap: float = 0) -> list[Box]:
    """Equal columns that fill the box, from the left."""
    pitch = (box.width + gap) / count
    return [Box(box.x + index * pitch, box.y, pitch - gap, box.height) for index in range(count)]


def rows(box: Box, count: int, gap: float = 0) -> list[Box]:
    """Equal rows that fill the box, from the top."""
    pitch = (box.height + gap) / count
    return [Box(box.x, box.y + index * pitch, box.width, pitch - gap) for index in range(count)]


def grid(box: Box, across: int, down: int, gap: float = 0) -> list[Box]:
    """Equal cells that fill the box, in the order of reading."""
    return [cell for row in rows(box, down, gap) for cell in columns(row, across, gap)]
