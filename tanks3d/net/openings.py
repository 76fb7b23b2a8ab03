"""What a host adds to its own choice of the next stage: the guests' picks, and new seats."""

from dataclasses import replace

from tanks3d.match import guest_seats
from tanks3d.match.game import Game
from tanks3d.net.attendance import Attendance
from tanks3d.rules.game import RETRY, Opening


def usual_opening(game: Game, turn: int | None) -> Opening:
    """For a host who has not chosen. A lost stage is tried again, and a route takes that turn."""
    if game.stage.outcome.is_loss:
        return RETRY
    return replace(game.onward(game.picks), turn=turn or 0)


def with_guests_picks(game: Game, opening: Opening, attendance: Attendance) -> Opening:
    """Add the upgrades that the guests have chosen, as far as those were on offer to them."""
    picks = dict(enumerate(opening.picks))
    for guest in attendance.guests:
        for seat in attendance.seating.seats_of(guest):
            offers = [*game.campaign.offers(seat), *game.campaign.offers(seat, rerolled=True)]
            if guest.wishes.picks.get(seat) in offers:
                picks[seat] = guest.wishes.picks[seat]
    return replace(opening, picks=game.onward(picks).picks)


def with_seats_for_the_queue(game: Game, opening: Opening, attendance: Attendance) -> Opening:
    """Open new seats for those who are waiting, as far as the game has room for more tanks."""
    people = sum(len(watcher.people) for watcher in attendance.queue)
    enlarged = replace(opening, seated=guest_seats.seated_with(attendance.seating, people))
    if not enlarged.seated or not game.campaign.allows(enlarged):
        return opening
    guest_seats.open_new_seats(attendance.seating, enlarged.seated)
    return enlarged
