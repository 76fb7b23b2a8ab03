"""What the screens that end a game share: its place among the high scores, and signing it."""

from collections.abc import Sequence
from functools import partial

from tanks3d.text import grouped, tr
from tanks3d.ui.dialogs.guarded_menu import GuardedMenu
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.play.company.party import Party
from tanks3d.ui.play.company.seats import ask_name
from tanks3d.ui.play.hints import HintedPlay
from tanks3d.ui.play.results.scores import ScoresScreen


class Finale(ScoresScreen, GuardedMenu):
    row_height = 42
    empty_rows = 0

    def __init__(self, play: HintedPlay, caption: str, most: int = 5) -> None:
        self.play, game = play, play.game
        super().__init__(play.app, game.board, caption, game.id, most)

    @property
    def points(self) -> str:
        scores, people = self.play.game.stage.scores, self.play.game.people
        return " + ".join(grouped(scores[seat]) for seat in people or range(len(scores)))

    def signing(self) -> Sequence[Item]:
        game = self.play.game
        scorers = [seat for seat in game.people_here if game.stage.scores[seat]]
        return [Item(tr("Sign your score"), partial(self._sign, scorers))] * bool(
            game.board and scorers
        )

    def _sign(self, seats: list[int]) -> None:
        game, (seat, *others) = self.play.game, seats

        def accept(name: str) -> None:
            party = Party.of(self.app, game)
            party.change(seat, name=name)
            game.seats[seat] = party.seats[seat]
            self.app.records.sign(game.board, game.id, seat + 1, name)
            self.show_board(game.board)
            if others:
                self._sign(others)

        ask_name(self.app, seat, game.seats[seat].name, accept)
