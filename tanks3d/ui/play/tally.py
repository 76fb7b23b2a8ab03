"""After a stage: the kills, counted out by type at the original's pace."""

from collections.abc import Callable
from typing import Final

from tanks3d.match.game import Game
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.level import ENEMY_KINDS
from tanks3d.ui.app import App
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas
from tanks3d.view.entities.tank_model import ENEMY_PAINT

_PER_KILL, _PER_ROW, _AT_THE_END = 9, 36, 156
_MOST_STEPS: Final = 20
"""A long roster counts in bigger steps, so that it takes no longer."""
_ROW: Final = 74


class TallyScreen(Screen):
    may_rest = False

    def __init__(self, app: App, game: Game, title: str, then: Callable[[], None]):
        super().__init__(app)
        stage: Stage = game.stage
        self._bots = game.bots
        self._stage, self._title, self._then = stage, title, then
        self._players = stage.players
        self._ticks = 0.0
        self._starts: dict[str, int] = {}
        self._counted_at = 0
        for kind in ENEMY_KINDS:
            self._starts[kind] = self._counted_at + _PER_ROW
            self._counted_at += _PER_ROW + _PER_KILL * min(self._most(kind), _MOST_STEPS)
        app.mixer.tune(None if stage.lost else "victory")

    def _most(self, kind: str) -> int:
        return max(player.kills[kind] for player in self._players)

    def _counts(self) -> list[list[int]]:
        """By type and player, as far as the counting has got."""
        counts = []
        for kind, start in self._starts.items():
            steps = max(self._ticks - start, 0) // _PER_KILL
            reached = int(steps * max(self._most(kind) / _MOST_STEPS, 1) + 1e-6)
            counts.append([min(player.kills[kind], reached) for player in self._players])
        return counts

    def update(self, seconds: float) -> None:
        before = self._counts()
        self._ticks += seconds * TICKS_PER_SECOND
        if self._counts() != before:
            self.app.mixer.play("tally")
        if self._ticks >= self._counted_at + _AT_THE_END:
            self._finish()

    def on_action(self, action: str) -> None:
        if action not in ("choose", "back") or self._ticks < _PER_ROW:  # still firing, most likely
            return
        if self._ticks < self._counted_at:
            self._ticks = self._counted_at
        else:
            self._finish()

    def _finish(self) -> None:
        self.app.pop()
        self._then()

    def facts(self) -> object:
        return self._counts(), self._ticks >= self._counted_at

    def _frame(self, canvas: Canvas) -> Box:
        return canvas.centred(330 + 220 * len(self._players), 4 * _ROW + 236)

    def paint(self, canvas: Canvas) -> None:
        stage, frame = self._stage, self._frame(canvas)
        title = f"{self._title} {'lost' if stage.lost else 'clear'}"
        room = widgets.dialog(canvas, title, frame, palette.DANGER if stage.lost else palette.GOLD)
        canvas.hotspot(frame, lambda: self.on_action("choose"))
        counts, foot = self._counts(), room.y + 44 + 4 * _ROW
        for row, kind in enumerate(ENEMY_KINDS):
            box = Box(room.x, room.y + 40 + row * _ROW, room.width, _ROW - 6)
            canvas.panel(box, palette.BUTTON)
            canvas.text(kind.capitalize(), box.x + 104, box.y + 25)
            canvas.text(
                f"{stage.rules.enemies[kind].points} each",
                box.x + 104,
                box.y + 47,
                palette.SMALL,
                palette.FAINT,
            )
        canvas.text("Total", room.x + 104, foot + 22)
        for player in self._players:
            slot, accent = player.slot, palette.PLAYERS[player.slot]
            right = room.right - 20 - 220 * (len(self._players) - 1 - slot)
            canvas.text(
                "COMPUTER" if slot in self._bots else f"PLAYER {slot + 1}",
                right,
                room.y + 18,
                tint=accent,
                align=RIGHT,
            )
            for row, kind in enumerate(ENEMY_KINDS):
                y, count = room.y + 74 + row * _ROW, counts[row][slot]
                ink = palette.TEXT if count else palette.FAINT
                canvas.text(f"×{count}", right - 110, y, palette.HEADING, ink, RIGHT)
                canvas.text(
                    f"{count * stage.rules.enemies[kind].points:,}", right, y, tint=ink, align=RIGHT
                )
            if self._ticks >= self._counted_at:
                canvas.text(
                    f"×{sum(player.kills.values())}",
                    right - 110,
                    foot + 22,
                    palette.HEADING,
                    align=RIGHT,
                )
                canvas.text(
                    f"{player.career.score:,}", right, foot + 62, palette.HEADING, accent, RIGHT
                )
                if slot == stage.bonus_winner:
                    canvas.text(
                        f"+{stage.rules.most_kills_bonus:,}",
                        right,
                        foot + 14,
                        tint=palette.GOOD,
                        align=RIGHT,
                    )
                    canvas.text("most kills", right, foot + 33, palette.SMALL, palette.GOOD, RIGHT)
        canvas.text("Score", room.x + 104, foot + 62)
        canvas.text(
            "Fire to go on", room.middle[0], room.bottom + 2, palette.SMALL, palette.FAINT, CENTRE
        )

    def paint_live(self, canvas: Canvas) -> None:
        frame = self._frame(canvas)
        for row, kind in enumerate(ENEMY_KINDS):
            x, y = frame.x + 76, frame.y + widgets.HEADER + 74 + row * _ROW
            self.app.overlay.portrait(kind, ENEMY_PAINT[kind], x, y, 66, 200 + self._ticks * 0.8)
