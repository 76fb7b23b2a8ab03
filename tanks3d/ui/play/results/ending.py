"""The screen after a game's last stage is won: confetti, and the figures of the run."""

from collections.abc import Callable, Sequence
from math import cos, sin
from random import Random
from typing import Final, NamedTuple

from tanks3d.levels.collection import boards
from tanks3d.match.clock import clock_time
from tanks3d.rules.game import Medal
from tanks3d.text import grouped, phrase, tr
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.names import difficulty_name, pack_name
from tanks3d.ui.play.results.finale import Finale
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, grid

_FIGURES_HEIGHT: Final = 156
_FIGURE_SIZE: Final = 28
_CREST_WIDTH: Final = 100
_CREST_HEIGHT: Final = 88
_CREST_GAP: Final = 4
_EAGLE_SIZE: Final = 76

_SCRAPS: Final = 110
_SCRAP_WIDTH: Final = 10
_CONFETTI_TINTS: Final = (*palette.PLAYERS, palette.GOOD)
_GAP_FROM_THE_PANEL: Final = 30
_ABOVE_THE_WINDOW: Final = 20
"""A scrap that has fallen out of the window starts again this far above it."""


class _Scrap(NamedTuple):
    """One piece of confetti. Each field is a random number from 0 to 1."""

    across: float
    delay: float
    pace: float
    phase: float


class EndingScreen(Finale):
    title = phrase("The eagle stands")
    width = 600
    room_above = _FIGURES_HEIGHT

    def __init__(self, play: PlayScreen, scene: BattleScene, go_on: Callable[[], None]) -> None:
        game = play.game
        caption = tr(
            "{pack} won on {difficulty}",
            pack=pack_name(game.pack.name),
            difficulty=difficulty_name(game.preset.difficulty),
        )
        super().__init__(play, caption, most=3)
        self._go_on = go_on
        self._figures = self._figures_of_the_run(scene)
        self._opened_at = self.app.now
        roll = Random(0).random
        self._confetti = [_Scrap(roll(), roll(), roll(), roll()) for _ in range(_SCRAPS)]
        self.app.mixer.tune("ending")

    def _figures_of_the_run(self, scene: BattleScene) -> list[tuple[str, str]]:
        """Each figure's name and value."""
        game = self.play.game
        careers = [player.career for player in scene.stage.players]
        feats = boards.feats(self.app.records, game.board, game.pack)
        levels = self.level_numbers()
        medals = sum(feats[number].medals.bit_count() for number in levels if number in feats)
        figures = [
            (tr("Score"), grouped(sum(game.stage.scores))),
            (tr("Time"), clock_time(game.history.ticks)),
            (tr("Enemies destroyed"), grouped(sum(career.kills for career in careers))),
            (tr("Tanks lost"), grouped(sum(career.deaths for career in careers))),
            (tr("Retries"), grouped(game.campaign.retries)),
        ]
        if game.board:
            figures.append((tr("Medals"), f"{medals}/{len(Medal) * len(levels)}"))
        else:  # a game that is not ranked here, such as a guest's, wins no medals
            figures.append((tr("Stages"), grouped(len(levels))))
        return figures

    def level_numbers(self) -> list[int]:
        """The levels whose medals are counted."""
        levels = self.play.game.levels
        return [number for number in range(1, len(levels) + 1) if number not in levels.skipped]

    def items(self) -> Sequence[Item]:
        onward = closing(self.app, [Item(tr("Play on: another lap"), self._go_on)])
        return [*self.signing(), *onward, self.play.driver.way_out]

    def paint_above(self, canvas: Canvas, room: Box) -> None:
        cells = grid(room, across=3, down=2)
        for cell, (name, value) in zip(cells, self._figures, strict=True):
            box = cell.inset(3)
            canvas.panel(box, palette.BUTTON, cut=6)
            lines = Layout(box.inset(6, 12))
            canvas.label(value, lines.top(30), _FIGURE_SIZE, palette.GOLD)
            canvas.label(name, lines.top(28), palette.SMALL, palette.FAINT)

    def paint_frame(self, canvas: Canvas, box: Box) -> Box:
        """The dialog, with the eagle on a crest above it unless it stands at the side."""
        if self.at_the_side:
            return super().paint_frame(canvas, box)
        crest = Layout(box).top(_CREST_HEIGHT).centred(_CREST_WIDTH)
        crest = crest.moved(down=-_CREST_HEIGHT - _CREST_GAP)
        canvas.panel(crest, self.accent, cut=20)
        canvas.icon("base", *crest.middle, _EAGLE_SIZE)
        return super().paint_frame(canvas, box)

    def paint_live(self, canvas: Canvas) -> None:
        """Confetti."""
        if self.app.settings.calm:
            return
        lanes = self._confetti_lanes(canvas)
        for index, scrap in enumerate(self._confetti):
            lane = lanes[index % len(lanes)]
            tint = _CONFETTI_TINTS[index % len(_CONFETTI_TINTS)]
            self._paint_scrap(canvas, scrap, lane, tint)

    def _confetti_lanes(self, canvas: Canvas) -> list[Box]:
        """It falls beside the panel, so that the figures stay readable."""
        room = Layout(canvas.box)
        if self.at_the_side:
            room.left(palette.MARGIN + self.width + _GAP_FROM_THE_PANEL)
            return [room.rest]
        lane_width = (canvas.width - self.width) / 2 - _GAP_FROM_THE_PANEL
        return [room.left(lane_width), room.right(lane_width)]

    def _paint_scrap(self, canvas: Canvas, scrap: _Scrap, lane: Box, tint: palette.Tint) -> None:
        seconds = self.app.now - self._opened_at
        speed = 90 + 110 * scrap.pace
        fallen = seconds * speed - scrap.delay * lane.height
        if fallen <= 0:
            return
        spin = seconds * (2 + 3 * scrap.pace) + 7 * scrap.phase
        sway = 12 * sin(spin / 2)
        height_as_it_turns = 2 + 11 * abs(cos(spin))
        x = lane.x + scrap.across * lane.width + sway
        y = fallen % (lane.height + _ABOVE_THE_WINDOW) - _ABOVE_THE_WINDOW
        canvas.panel(Box(x, y, _SCRAP_WIDTH, height_as_it_turns), tint, cut=0)
