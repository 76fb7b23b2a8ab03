"""The two screens that end an Expedition: a loss with how far it came, and the tank that won."""

from collections.abc import Callable, Sequence
from typing import Final

from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, closing, option
from tanks3d.ui.names import name_of
from tanks3d.ui.play.results.ending import EndingScreen
from tanks3d.ui.play.results.game_over import GameOverScreen
from tanks3d.ui.play.results.scores import table_name
from tanks3d.ui.play.route.progress import paint_progress
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes import showcase
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.holdings import height_with_names, paint_holdings
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_BAR_HEIGHT: Final = 22
_LINE_HEIGHT: Final = 30
_HOLDINGS_HEIGHT: Final = 44
_WIDEST_SHELF: Final = 730
_TALLEST_SHELF: Final = 252
_ROOM_UNDER_THE_TANK: Final = 160
_SHELF_OF_ICONS: Final = 110
"""The height of a shelf that has no room for names."""
_SHELF_PADDING: Final = 10


class RunOverScreen(GameOverScreen):
    room_above = GameOverScreen.room_above + _BAR_HEIGHT + _LINE_HEIGHT + _HOLDINGS_HEIGHT
    most_scores = 3

    def __init__(
        self, play: PlayScreen, scene: BattleScene, run: Expedition, retries: Sequence[Item]
    ) -> None:
        super().__init__(play, scene, retries)
        self._run = run
        self.caption = tr("Score {points}", points=self.points)
        if play.game.score_table:
            self.caption += f" · {table_name(retried=True)}"

    def paint_above(self, canvas: Canvas, room: Box) -> None:
        run = self._run
        lines = Layout(room)
        super().paint_above(canvas, lines.top(GameOverScreen.room_above))
        paint_progress(canvas, lines.top(_BAR_HEIGHT), run, run.number, palette.DANGER)
        how_far = tr(
            "Act {act}, stage {number} of {count}: {name}",
            act=run.act,
            number=(run.number - 1) % run.length + 1,
            count=run.length,
            name=widgets.name_to_show(run.stage.level),
        )
        canvas.label(how_far, lines.top(_LINE_HEIGHT), palette.MEDIUM)
        seat = self.play.steered[0] if self.play.steered else run.seated[0]
        paint_holdings(canvas, lines.rest, run.rules, run.stage.players[seat].career)


class RunEndingScreen(EndingScreen):
    """The figures stand at the side, and the tank that was built turns beside them."""

    width = 560
    at_the_side = True

    def __init__(
        self,
        play: PlayScreen,
        scene: BattleScene,
        run: Expedition,
        choices: Sequence[Item],
        go_on: Callable[[], None],
    ) -> None:
        """`choices` come before those that any ending has."""
        self._scene = scene
        self._run = run
        self._choices = choices
        super().__init__(play, scene, go_on)
        self._stage_tank(play.steered[0] if play.steered else run.seated[0])

    def level_numbers(self) -> list[int]:
        """Those that this run has crossed."""
        run = self._run
        assert run.route
        numbers = []
        for stages_ago, row in enumerate(reversed(run.path)):
            stop = run.route.step(run.number - stages_ago)[row]
            numbers.append(stop.level_index + 1)
        return numbers

    def _stage_tank(self, seat: int) -> None:
        self._seat = seat
        scene = self._scene
        stage = showcase.with_career(self._run.rules, scene.stage.players[seat].career)
        paint = scene.paints[seat]
        podium = showcase.Showcase(self.app, stage, self.width, scene.art, paint)
        podium.foot_height = _ROOM_UNDER_THE_TANK
        self.app.show_scene(podium)

    def items(self) -> Sequence[Item]:
        items = [*closing(self.app, self._choices), *super().items()]
        if len(self._run.seated) > 1:
            seats = self.play.game.seats
            whose = option(
                tr("Tank"),
                self._run.seated,
                self._seat,
                self._stage_tank,
                name=lambda seat: name_of(seat, seats),
            )
            items.insert(-1, whose)
        return items

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        rules = self._run.rules
        career = self._scene.stage.players[self._seat].career
        room = Layout(canvas.box.inset(palette.MARGIN))
        room.left(self.width, gap=palette.MARGIN)
        width = min(room.rest.width, _WIDEST_SHELF)
        inner_width = width - 2 * _SHELF_PADDING
        height = height_with_names(rules, career, inner_width)
        if height > _TALLEST_SHELF:
            height = _SHELF_OF_ICONS
        shelf = room.bottom(height + 2 * _SHELF_PADDING).centred(width)
        widgets.card(canvas, shelf)
        paint_holdings(canvas, shelf.inset(_SHELF_PADDING), rules, career)
