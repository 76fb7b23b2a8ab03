"""What the screens that end a game share: its place among the high scores, and signing it."""

from collections.abc import Sequence
from functools import partial

from tanks3d.text import grouped, tr
from tanks3d.ui.dialogs.guarded_menu import GuardedMenu
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.play.results.scores import ScoresScreen
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.seating.usual_people import ask_name


class Finale(ScoresScreen, GuardedMenu):
    """The table of high scores, with this game's own standing out."""

    row_height = 42
    empty_rows = 0

    def __init__(self, play: PlayScreen, caption: str, most: int = 5) -> None:
        game = play.game
        heading = play.scene.heading
        super().__init__(
            play.app, game.board, caption, heading, game.score_id, most, game.score_table
        )
        self.play = play

    def _points_of(self, seat: int) -> int:
        """What the person in a seat has won themselves."""
        game = self.play.game
        earned = game.earnings().get(game.seats[seat].id)
        return earned.points if earned else 0

    @property
    def points(self) -> str:
        """The people's points or, in a game of computers alone, the tanks'."""
        game = self.play.game
        people = game.seating.held_by("here", "elsewhere")
        points = [self._points_of(seat) for seat in people] or game.stage.scores
        return " + ".join(map(grouped, points))

    def signing(self) -> Sequence[Item]:
        """The item with which people put their names to their scores, if any here have one."""
        game = self.play.game
        scorers = [seat for seat in game.people_here if self._points_of(seat)]
        if not (game.board and scorers):
            return []
        return [Item(tr("Sign your score"), partial(self._sign, scorers))]

    def _sign(self, seats: list[int]) -> None:
        """Ask each of these people for their name in turn."""
        game = self.play.game
        seat, *others = seats

        def store_name() -> None:
            earned = game.earnings()[game.seats[seat].id]
            for entry in {game.id, game.score_id}:
                self.app.records.sign(game.board, entry, earned.row, earned.name)
            self.read_scores()
            if others:
                self._sign(others)

        ask_name(self.app, game.seating, seat, store_name)
