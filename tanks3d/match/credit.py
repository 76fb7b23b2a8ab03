"""Who really drove each tank, tick by tick, and so whose its points are.

A tank keeps its score when it changes hands. A person is credited only with what the tank gained
while they drove it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.seats import Seat, Stint


@dataclass
class Earnings:
    """What one person has made of a game."""

    name: str
    row: int
    """Their number among the game's high scores: their first seat, counted from 1. For each
    person who began in that seat before them, it is `MOST_SEATS` higher."""
    points: int = 0
    stage: int = 0
    """The last stage that they played."""


class Credit:
    """The stints of a game, in the order in which they began."""

    def __init__(self, stints: Sequence[Stint] = ()) -> None:
        self.stints = list(stints)
        self._latest = {stint.seat: stint for stint in stints}

    def note(self, seat: int, driver: Seat, tick: int, stage: int, score: int) -> None:
        """Say who drove a seat on a tick. The computer is a driver with no id."""
        latest = self._latest.get(seat)
        if latest and latest.person == driver.id:
            return
        if latest and latest.first_tick == tick:  # they never played
            self.stints.remove(latest)
        self._latest[seat] = Stint(seat, driver.id, driver.name, tick, stage, score)
        self.stints.append(self._latest[seat])

    def take_back(self, scores: Sequence[int]) -> None:
        """A stage starts again, with these scores. Nobody keeps what was gained beyond them."""
        self._rewrite(
            [
                replace(stint, first_score=min(stint.first_score, scores[stint.seat]))
                for stint in self.stints
            ]
        )

    def pass_on(self, old_id: str, person: Seat) -> None:
        """Put the stints of `old_id` under this person's id and name."""
        self._rewrite(
            [
                replace(stint, person=person.id, name=person.name)
                if stint.person == old_id
                else stint
                for stint in self.stints
            ]
        )

    def _rewrite(self, stints: list[Stint]) -> None:
        self.stints = stints
        self._latest = {stint.seat: stint for stint in stints}

    def earnings(self, scores: Sequence[int], stage: int) -> dict[str, Earnings]:
        """By person's id, given the tanks' scores and the number of the stage as they are now."""
        people: dict[str, Earnings] = {}
        began_in = Counter[int]()
        for stint, following in self._with_following():
            if not stint.person:
                continue
            if stint.person not in people:
                row = stint.seat + 1 + MOST_SEATS * began_in[stint.seat]
                people[stint.person] = Earnings(stint.name, row)
                began_in[stint.seat] += 1
            last_score = following.first_score if following else scores[stint.seat]
            people[stint.person].points += last_score - stint.first_score
            people[stint.person].stage = following.first_stage if following else stage
        return people

    def won_by_people(self, seat: int, from_score: int, to_score: int) -> int:
        """How many of a tank's points between two of its scores were won by people."""
        points = 0
        for stint, following in self._with_following():
            if stint.seat == seat and stint.person:
                last_score = following.first_score if following else to_score
                points += max(last_score - max(stint.first_score, from_score), 0)
        return points

    def has_a_person(self, seat: int) -> bool:
        """Whether a person drove the seat on the latest tick."""
        return seat in self._latest and bool(self._latest[seat].person)

    def _with_following(self) -> Iterator[tuple[Stint, Stint | None]]:
        """Each stint in order, with the next one in the same seat."""
        later: dict[int, Stint] = {}
        pairs = []
        for stint in reversed(self.stints):
            pairs.append((stint, later.get(stint.seat)))
            later[stint.seat] = stint
        return reversed(pairs)
