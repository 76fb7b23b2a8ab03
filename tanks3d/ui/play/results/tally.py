"""After a stage: where the points came from, counted out at the original's pace."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Final, NamedTuple

from tanks3d.match.clock import clock_time
from tanks3d.match.modes.battle import fought_by_people
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.battle.modes.medals import medals_of, par_ticks, won_by_the_computer
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Medal
from tanks3d.text import grouped, tr
from tanks3d.ui.names import colour_of, name_of
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.play.hints import HintedPlay
from tanks3d.ui.scenes import lore
from tanks3d.ui.scenes.goals import GOAL_ROWS
from tanks3d.ui.scenes.kinds import kind_title, paint_medal
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas
from tanks3d.view.render.colours import rgb

_PER_KILL, _PER_ROW, _AT_THE_END = 9, 36, 156
_MOST_STEPS: Final = 20
"""A long roster counts in bigger steps, so that it takes no longer."""
_MOST_KINDS: Final = 6
_LABELS_WIDTH: Final = 330
_FOOT: Final = 58
_MEDALS: Final = 78


class Row(NamedTuple):
    title: str
    counts: Sequence[int] | None
    points: Sequence[int]
    """Both by seat."""
    kind: EnemyKind | None = None
    icon: str = ""


def rows_of(stage: Stage) -> list[Row]:
    """Their points add up to each player's score."""
    tallies, rules = [player.tally for player in stage.players], stage.rules
    rows = []
    met = set(stage.roster if stage.goal.needs_every_enemy else stage.roster[: stage.enemies_sent])
    for name in sorted(
        filter(met.__contains__, rules.enemies), key=lambda n: not rules.enemies[n].boss
    ):
        kind, counts = rules.enemies[name], [tally.kills.get(name, 0) for tally in tallies]
        rows.append(Row(kind_title(name), counts, [n * kind.points for n in counts], kind))
    if rest := rows[_MOST_KINDS:]:
        counts = [sum(each) for each in zip(*(row.counts or () for row in rest), strict=True)]
        points = [sum(each) for each in zip(*(row.points for row in rest), strict=True)]
        rows[_MOST_KINDS:] = [Row(tr("Other enemies"), counts, points)]
    taken = [tally.power_ups for tally in tallies]
    extras = [
        Row(tr("Grenade kills"), [t.blasted for t in tallies], [0] * len(tallies), icon="grenade"),
        Row(tr("Pick-ups"), taken, [n * rules.power_up_points for n in taken], icon="star"),
        Row(tr("Most kills"), None, [tally.bonus for tally in tallies]),
        Row(tr("Before this stage"), None, [tally.score_before for tally in tallies]),
    ]
    return rows + [row for row in extras if any(row.counts or row.points)]


class TallyScreen(Screen):
    may_rest = _cheered = False

    def __init__(
        self, play: HintedPlay, then: Callable[[], None], seats: Callable[[], None] | None = None
    ) -> None:
        """`seats` opens the screen on which players join and leave."""
        super().__init__(app := play.app)
        scene, self._play, self._game, self._seats = play.scene, play, play.game, seats
        self._people = fought_by_people(scene.stage, play.seating.credit)
        self._medals = medals_of(scene.stage, self._people)
        self._medals_height = _MEDALS * (not scene.stage.lost)
        self._scene, self._stage, self._then = scene, scene.stage, then
        self._rows, self._ticks = rows_of(scene.stage), 0.0
        lengths = (
            _PER_ROW + _PER_KILL * min(max(row.counts or [0]), _MOST_STEPS)
            if row.kind
            else _PER_KILL
            for row in self._rows
        )
        *self._starts, self._counted_at = accumulate(lengths, initial=_PER_ROW)
        if not self._stage.lost:
            app.mixer.tune("victory")
            self.wait_for_rest()

    def _shares(self) -> list[int]:
        """For each row, the count that has been reached, or -1 before it shows."""
        reached = []
        for row, start in zip(self._rows, self._starts, strict=True):
            most, steps = max(row.counts or [0]), (self._ticks - start) // _PER_KILL
            counted = min(int(max(steps, 0) * max(most / _MOST_STEPS, 1) + 1e-6), most)
            reached.append(counted if row.kind else most if steps >= 0 else -1)
        return reached

    def update(self, seconds: float) -> None:
        before = self._shares()
        self._ticks += min(seconds, 0.25) * TICKS_PER_SECOND
        if self._shares() != before:
            self.app.mixer.play("tally")
        if self._medals and self._ticks >= self._counted_at and not self._cheered:
            self._cheered = True
            self.app.mixer.play("medal")
        if self._ticks >= self._counted_at + _AT_THE_END:
            self._finish()

    def on_press(self, control: str) -> bool:
        action = play_action(control, self.app.settings).action
        if action == "pause":
            self._step_back()
        elif action == "camera" and self._seats:
            self._seats()
        return action in ("pause", "camera")

    def on_uncovered(self) -> None:
        self._rows = rows_of(self._scene.stage)  # the language may have changed

    def on_interrupted(self) -> None:
        self._play.pause_between_stages(asked=False)

    def on_action(self, action: str) -> None:
        if action == "back":
            self._step_back()
        elif action == "choose" and self._ticks < self._counted_at:
            self._ticks = self._counted_at
        elif action == "choose":
            self._finish()

    def _step_back(self) -> None:
        """Return to the game-over screen. After a win, closing would begin the next stage."""
        if self._stage.lost:
            self._finish()
        else:
            self._play.pause_between_stages()

    def _finish(self) -> None:
        self.app.pop()
        self._then()

    def facts(self) -> object:
        return self._shares(), self._ticks >= self._counted_at

    def _layout(self, canvas: Canvas) -> tuple[Box, list[Box], float]:
        """The frame, the rows, and the width of a player's column."""
        seats, around = (
            len(self._stage.players),
            widgets.HEADER + 34 + _FOOT + 14 + self._medals_height,
        )
        column = min((canvas.width - 2 * palette.MARGIN - _LABELS_WIDTH) / seats, 220)
        heights = [74.0 if row.kind else 40.0 for row in self._rows]
        squeeze = min((canvas.height - 116 - around) / max(sum(heights), 1), 1)
        column = max(column, 390 / seats)
        frame = canvas.centred(_LABELS_WIDTH + column * seats, around + sum(heights) * squeeze)
        tops = accumulate((h * squeeze for h in heights), initial=frame.y + widgets.HEADER + 34)
        rows = [
            Box(frame.x + 24, top, frame.width - 48, height * squeeze - 5)
            for top, height in zip(tops, heights, strict=False)
        ]
        return frame, rows, column

    def paint(self, canvas: Canvas) -> None:
        scene, stage, (frame, boxes, column) = self._scene, self._stage, self._layout(canvas)
        title, accent = (
            (scene.lost, palette.DANGER) if stage.lost else (scene.cleared, palette.GOLD)
        )
        room = widgets.dialog(canvas, tr(title, number=scene.number), frame, accent)
        canvas.hotspot(frame, lambda: self.on_action("choose"))
        rights = [room.right - 20 - column * n for n in reversed(range(len(stage.players)))]
        for row, box, reached in zip(self._rows, boxes, self._shares(), strict=True):
            if reached >= 0:
                _paint_row(canvas, row, box, reached, rights, column)
        foot = frame.bottom - 10 - _FOOT / 2 - self._medals_height
        if self._medals_height and self._ticks >= self._counted_at:
            self._paint_medals(canvas, Box(room.x, foot + _FOOT / 2, room.width, _MEDALS - 12))
        canvas.text(tr("Score"), room.x + 104, foot)
        for player, right in zip(stage.players, rights, strict=True):
            name = name_of(player.seat, self._game.seats)
            colour = palette.PLAYERS[colour_of(player.seat, self._game.seats[player.seat])]
            canvas.text(name, right, room.y + 12, tint=colour, align=RIGHT, width=column - 10)
            if self._ticks >= self._counted_at:
                canvas.text(
                    grouped(player.career.score), right, foot, palette.HEADING, colour, RIGHT
                )
        if self.app.screens[-1] is self:
            devices, settings = self.app.devices, self.app.settings
            hints = [(prompts.for_menu(devices, "choose"), tr("Go on"))]
            hints += [(prompts.for_play(devices, settings, "camera"), tr("Players"))] * bool(
                self._seats
            )
            widgets.hints(canvas, hints)

    def _paint_medals(self, canvas: Canvas, box: Box) -> None:
        stage = self._stage
        canvas.panel(box, palette.INK, 6)
        if won_by_the_computer(stage, self._people):
            text = tr("No medals: the computer did most of the fighting.")
            canvas.text(text, *box.middle, 17, palette.FAINT, CENTRE, box.width - 20)
            return
        width, y = box.width / len(Medal), box.middle[1]
        times = {"time": clock_time(stage.ticks_taken), "par": clock_time(par_ticks(stage))}
        for index, medal in enumerate(Medal):
            x, ink = box.x + index * width, palette.GOLD if medal in self._medals else palette.FAINT
            paint_medal(canvas, medal, self._medals, x + 32, y, 50)
            entry, room = lore.MEDALS[medal], width - 66
            canvas.text(tr(entry.title), x + 62, y - 10, 17, ink, width=room)
            guarded = GOAL_ROWS[stage.goal.name].untouched if medal is Medal.UNTOUCHED else None
            about = tr(guarded or entry.about, **times)
            canvas.text(about, x + 62, y + 12, palette.SMALL, palette.FAINT, width=room)

    def paint_live(self, canvas: Canvas) -> None:
        for row, box in zip(self._rows, self._layout(canvas)[1], strict=True):
            if kind := row.kind:
                place, turn = (box.x + 52, box.middle[1]), 200 + self._ticks * 0.8
                self.app.overlay.portrait(kind.model, rgb(kind.paint), *place, box.height - 3, turn)


def _paint_row(
    canvas: Canvas, row: Row, box: Box, reached: int, rights: Sequence[float], column: float
) -> None:
    canvas.panel(box, palette.BUTTON, 6)
    x, y, room = box.x + 104, box.middle[1], _LABELS_WIDTH - 150
    if row.kind:
        canvas.text(row.title, x, y - 10, width=room)
        each = tr("{points} each", points=grouped(row.kind.points))
        canvas.text(each, x, y + 12, palette.SMALL, palette.FAINT, width=room)
    else:
        canvas.text(row.title, x, y, 17, width=room + 30)
    if row.icon:
        canvas.icon(row.icon, box.x + 52, y, box.height - 6)
    for seat, right in enumerate(rights):
        points, shown = row.points[seat], row.points[seat]
        if row.counts:
            shown = min(row.counts[seat], reached)
            points = points * shown // max(row.counts[seat], 1)
        ink, size = palette.TEXT if shown else palette.FAINT, 30 if row.kind else palette.BODY
        if row.counts:
            canvas.text(f"×{shown}", right - min(column / 2, 130), y, size, ink, RIGHT)
        canvas.text(grouped(points), right, y, tint=ink, align=RIGHT)
