"""The evening's score: how many matches of versus each player has won."""

from collections import Counter
from collections.abc import Iterable

from tanks3d.match.seating import Seating


class Evening:
    """A person's wins follow them from seat to seat and from game to game. Nothing is stored."""

    def __init__(self) -> None:
        self._wins: Counter[str] = Counter()

    def take_over(self, person_id: str, wins: int) -> None:
        """Go on from the count that another host has kept."""
        self._wins[person_id] = wins

    def count_win(self, seating: Seating, seats: Iterable[int]) -> None:
        self._wins.update(_player_in(seating, seat) for seat in seats)

    def wins_of(self, seating: Seating, seat: int) -> int:
        return self._wins[_player_in(seating, seat)]


def _player_in(seating: Seating, seat: int) -> str:
    """A person goes by their id, even while their link is down, and the computer by its seat."""
    if seating.holder_of(seat) in ("here", "elsewhere") or seating.kept_for(seat):
        return seating.seats[seat].id
    return f"computer {seat}"
