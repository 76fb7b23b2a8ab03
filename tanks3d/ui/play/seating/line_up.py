"""The players of a versus match across a network, and their teams."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from tanks3d.match.seating import Seating
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option
from tanks3d.ui.names import name_of

_TEAMS: Final = (1, 2)


def _team_name(team: int) -> str:
    return tr("Team {number}", number=team)


class LineUpScreen(MenuScreen):
    title = phrase("Players")
    width = 520

    def __init__(
        self, app: App, seating: Seating, has_teams: bool, new_match: Callable[[], None] | None
    ) -> None:
        """Only the host has a `new_match`, and so may change the teams."""
        super().__init__(app)
        self._seating = seating
        self._has_teams = has_teams
        self._new_match = new_match

    def items(self) -> Sequence[Item]:
        items = [self._item_for(seat) for seat in self._seating.taken]
        if self._new_match:
            items.append(Item(tr("Start a new match"), self._new_match))
        return [*items, Item(tr("Back"), self.app.pop)]

    def _item_for(self, seat: int) -> Item:
        name = name_of(seat, self._seating.seats)
        team = self._seating.team_of(seat)
        if not self._has_teams:
            return Item(name)
        if not self._new_match:
            return Item(name, value=_team_name(team))
        return option(name, _TEAMS, team, partial(self._change_team, seat), _team_name)

    def _change_team(self, seat: int, _team: int) -> None:
        self._seating.change_team(seat)
