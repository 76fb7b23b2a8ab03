"""The cards of the bonus games."""

from collections.abc import Sequence
from functools import partial

from tanks3d.match.clock import clock_time
from tanks3d.match.game import Game
from tanks3d.match.modes import DASH, RICOCHET
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Medal, Setup
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import Item, switch
from tanks3d.ui.menus.cards import ModeCard
from tanks3d.ui.menus.setup import SetupScreen
from tanks3d.ui.scenes.kinds import paint_medal
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas


class _BonusCard(ModeCard):
    """Beside its items are its stages, each with its records."""

    columns: Sequence[str] = (phrase("Best"),)

    def figures(self, number: int) -> Sequence[str]:
        feat = self.feats.get(number)
        return [clock_time(feat.ticks, tenths=True) if feat else "-"]

    def paint(self, canvas: Canvas, room: Box) -> None:
        rights = [room.right - 12 - 72 * n for n in range(len(self.columns))]
        for heading, right in zip(self.columns, rights, strict=True):
            canvas.text(tr(heading), right, room.y + 10, palette.SMALL, palette.FAINT, RIGHT, 66)
        step = min((room.height - 26) / len(self.pack.levels), 40)
        for number, level in enumerate(self.pack.levels, 1):
            box = Box(room.x, room.y + 26 + (number - 1) * step, room.width, step - 3)
            ink, y = palette.GOLD if number == self.stage else palette.TEXT, box.middle[1]
            canvas.panel(box, palette.INK, 5)
            canvas.hotspot(box, partial(self.choose_stage, number))
            if (feat := self.feats.get(number)) and feat.medals:
                paint_medal(canvas, Medal.SWIFT, feat.medals, box.x + 18, y, step - 8)
            canvas.text(
                f"{number}  {widgets.name_to_show(level)}",
                box.x + 38,
                y,
                17,
                ink,
                width=rights[-1] - box.x - 100,
            )
            for figure, right in zip(self.figures(number), rights, strict=True):
                canvas.text(figure, right, y, 17, ink, RIGHT)


class RicochetCard(_BonusCard):
    mode = RICOCHET
    about = phrase("Keep the shell in the air, and break every block.")
    difficulty_help = (
        phrase("A slower shell, a wider deflector and more in stock."),
        phrase("The rules as they are."),
        phrase("A faster shell, a narrower deflector and fewer in stock."),
    )

    def items(self) -> Sequence[Item]:
        return [
            self.stage_item(),
            self.difficulty_item(),
            switch(
                tr("Endless"), self.preset.values.ricochet.endless, partial(self.switch, "endless")
            ),
            Item(tr("Change the numbers"), lambda: self.app.push(RicochetSetup(self))),
            self.scores_item(),
        ]


class RicochetSetup(SetupScreen):
    title = phrase("Ricochet")
    width = 420

    def game(self) -> Game:
        setup = Setup(self.card.stage, seed=self.seed)
        return self.card.plan.game(self.mode, self.card.pack, setup, self.preset)

    def numbers(self) -> Sequence[Item]:
        percent = "{}%".format
        return [
            self.number(tr("Shells"), "stock"),
            self.number(tr("Speed"), "speed", 2),
            self.number(tr("Split into"), "split_count"),
            self.number(tr("Deflector"), "deflector_width", 4),
            self.number(tr("Extra hits"), "extra_hits"),
            self.number(tr("Splitters"), "splitter_percent", 2, percent),
            self.number(tr("Burst blocks"), "burst_percent", 2, percent),
        ]


class DashCard(_BonusCard):
    mode = DASH
    about = phrase("A tank with jump jets, against the clock. Keep off the spikes.")
    stage_label = phrase("Course")
    columns = (phrase("Best"), phrase("Par"))
    difficulty_help = (
        phrase("A jump may come well before landing, or after the edge."),
        phrase("The rules as they are."),
        phrase("A jump must come just in time."),
    )

    def figures(self, number: int) -> Sequence[str]:
        par = self.pack.levels[number - 1].par * TICKS_PER_SECOND
        return [*super().figures(number), clock_time(par, tenths=True)]

    def items(self) -> Sequence[Item]:
        return [self.stage_item(), self.difficulty_item()]
