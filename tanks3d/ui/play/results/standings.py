"""How a versus match stands after a round: each team's wins and kills.

After the last round it also shows the awards. The evening's score is under them.
"""

from collections.abc import Sequence
from typing import Final

from tanks3d.text import tr
from tanks3d.ui.dialogs.guarded_menu import GuardedMenu
from tanks3d.ui.dialogs.menu import ROW_GAP, Item, closing
from tanks3d.ui.names import name_of
from tanks3d.ui.play.results.awards import Award, awards_of
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.watching import LONGEST_STEP
from tanks3d.ui.scenes.missions import VersusScene
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, columns, rows

_SECONDS_BETWEEN_ROUNDS: Final = 3.5
_HEADING_HEIGHT: Final = 16
_HEADING_GAP: Final = 8
_TEAM_HEIGHT: Final = 44
_TEAM_GAP: Final = 6
_AWARDS_HEIGHT: Final = 92
_EVENING_HEIGHT: Final = 34
_GAP_ABOVE_BUTTONS: Final = 12
_PADDING: Final = 14
_NAME_WIDTH: Final = 250
_STAR_SIZE: Final = 36
_STAR_PITCH: Final = 38
_ROOM_FOR_STARS: Final = 220


class Standings(GuardedMenu):
    """Between rounds it goes on by itself, unless a player has moved the cursor."""

    width = 620
    may_rest = False

    def __init__(self, play: PlayScreen, scene: VersusScene) -> None:
        super().__init__(play.app)
        self._play = play
        self._scene = scene
        self._champion = scene.match.champion
        self._awards = awards_of(scene.match) if self._champion else []
        self._seconds_shown = 0.0
        self.app.mixer.tune("victory" if self._champion else None)

    def heading(self) -> str:
        if self._champion:
            return tr("Victory: {names}", names=self._scene.team_name(self._champion))
        return self._scene.title

    def items(self) -> Sequence[Item]:
        label = tr("Rematch") if self._champion else tr("Next round")
        if not self._play.driver.in_charge and not self._play.steered:
            label = tr("Go on watching")
        onward = closing(self.app, [Item(label, self._play.next_stage)])
        return [*onward, self._play.driver.way_out]

    def update(self, seconds: float) -> None:
        self._seconds_shown += min(seconds, LONGEST_STEP)
        goes_on_by_itself = not self._champion and self.selected == 0
        if goes_on_by_itself and self._seconds_shown > _SECONDS_BETWEEN_ROUNDS:
            self.app.pop()
            self._play.next_stage()

    def facts(self) -> str:
        return self._evenings_score()

    def _evenings_score(self) -> str:
        """Each player with the matches that they have won, the best first. Empty before any."""
        seats = self._scene.seats
        wins = {seat: self._play.driver.wins_of(seat) for seat in range(len(seats))}
        if not any(wins.values()):
            return ""
        best_first = sorted(wins, key=lambda seat: -wins[seat])
        scores = " · ".join(f"{name_of(seat, seats)}: {wins[seat]}" for seat in best_first)
        return tr("Matches won — {scores}", scores=scores)

    def paint(self, canvas: Canvas) -> None:
        items = self.items()
        teams = sorted({player.team for player in self._scene.stage.players})
        table_height = _HEADING_HEIGHT + _HEADING_GAP + len(teams) * (_TEAM_HEIGHT + _TEAM_GAP)
        buttons_height = len(items) * self.row_height
        evening = self._evenings_score()
        awards_height = _AWARDS_HEIGHT if self._awards else 0
        evening_height = _EVENING_HEIGHT if evening else 0
        above_the_buttons = table_height + awards_height + evening_height + _GAP_ABOVE_BUTTONS
        height = widgets.dialog_height(above_the_buttons + buttons_height)
        room = Layout(self.paint_frame(canvas, canvas.centred(self.width, height)))

        heading = room.top(_HEADING_HEIGHT, _HEADING_GAP).inset(_PADDING, 0)
        canvas.label(tr("Kills"), heading, palette.SMALL, palette.FAINT, RIGHT)
        for team in teams:
            self._paint_team(canvas, room.top(_TEAM_HEIGHT, _TEAM_GAP), team)
        if self._awards:
            boxes = columns(room.top(awards_height).inset(0, 4), len(self._awards), _TEAM_GAP)
            for box, award in zip(boxes, self._awards, strict=True):
                self._paint_award(canvas, box, award)
        canvas.label(evening, room.top(evening_height), palette.MEDIUM)
        self.paint_items(canvas, items, room.bottom(buttons_height).moved(down=ROW_GAP))

    def _paint_award(self, canvas: Canvas, box: Box, award: Award) -> None:
        scene = self._scene
        canvas.panel(box, palette.INK, cut=6)
        title, winners, reason = rows(box.inset(8), 3)
        names = " + ".join(name_of(seat, scene.seats) for seat in award.seats)
        canvas.label(award.title, title, palette.MEDIUM)
        canvas.label(names, winners, tint=scene.tints[award.seats[0]])
        canvas.label(award.reason, reason, palette.SMALL, palette.FAINT)

    def _paint_team(self, canvas: Canvas, box: Box, team: int) -> None:
        scene = self._scene
        canvas.panel(box, palette.BUTTON, cut=6)
        row = Layout(box.inset(_PADDING, 0))
        name_box = row.left(_NAME_WIDTH, gap=_STAR_SIZE)
        canvas.label(scene.team_name(team), name_box, tint=scene.team_tint(team), align=LEFT)

        wins = scene.match.winners.count(team)
        wins_needed = scene.match.versus.rounds_to_win
        pitch = min(_STAR_PITCH, _ROOM_FOR_STARS / wins_needed)
        for number in range(wins_needed):
            icon = "star" if number < wins else "no_star"
            canvas.icon(icon, row.rest.x + pitch * number, box.middle_y, _STAR_SIZE)

        kills = sum(player.career.kills for player in scene.stage.players if player.team == team)
        canvas.label(str(kills), row.rest, align=RIGHT)
