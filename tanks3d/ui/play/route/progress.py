"""The bar that shows how far a run has come."""

from typing import Final

from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import columns

_ACT_GAP: Final = 12
_STAGE_GAP: Final = 3
_ORDINARY_HEIGHT: Final = 0.5
"""For a boss's height of 1."""


def paint_progress(
    canvas: Canvas, box: Box, campaign: Expedition, number: int, tint: palette.Tint
) -> None:
    """A mark for each stage of the lap, act by act. That of stage `number` has the `tint`."""
    present = (number - 1) % campaign.length + 1
    act_count = campaign.act_of(campaign.length)
    for act, act_box in enumerate(columns(box, act_count, _ACT_GAP), 1):
        stages = campaign.numbers_of_act(act)
        for stage, mark in zip(stages, columns(act_box, len(stages), _STAGE_GAP), strict=True):
            if stage != stages[-1]:
                mark = mark.centred(height=mark.height * _ORDINARY_HEIGHT)
            ink = palette.GHOST
            if stage == present:
                ink = tint
            elif stage < present:
                ink = palette.GOLD
            canvas.panel(mark, ink, cut=3)
