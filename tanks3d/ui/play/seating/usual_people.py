"""The people who usually play at this computer: their ids, and the names and colours they chose."""

from collections.abc import Callable

from tanks3d.levels.ours.checks import clean_name
from tanks3d.match.seating import Seating, colour_of
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.identity import ids_from, new_secret, own_secret
from tanks3d.storage.seats import LONGEST_NAME, Seat
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.names import seat_name


def own_ids(app: App) -> list[str]:
    return ids_from(own_secret() if app.remembers else new_secret())


def usual_colour(app: App, number: int) -> int:
    colours = app.settings.colours
    return colours[number] if number < len(colours) else number


def usual_name(app: App, number: int) -> str:
    names = app.settings.names
    return names[number] if number < len(names) else ""


def seat_usual_person(app: App, seating: Seating, number: int, person_id: str = "") -> None:
    """Seat a person with the name and colour that this seat had last time.

    Unless an id is given they get the seat's usual one or, if that is in use, another of ours.
    """
    if not person_id:
        ids = own_ids(app)
        in_use = {seating.seats[other].id for other in seating.here if other != number}
        person_id = next(each for each in (ids[number], *ids) if each not in in_use)
    seating.add(number, Seat(usual_name(app, number), usual_colour(app, number), id=person_id))


def remember(app: App, seating: Seating, number: int) -> None:
    """Keep a person's name and colour for whoever takes that seat next time."""
    seat = seating.seats[number]
    if seat.computer:
        return
    names = [usual_name(app, each) for each in range(MOST_SEATS)]
    colours = [usual_colour(app, each) for each in range(MOST_SEATS)]
    names[number] = seat.name
    colours[number] = colour_of(number, seat)
    app.change_settings(later=True, names=names, colours=colours)


def ask_name(
    app: App, seating: Seating, number: int, then: Callable[[], object] | None = None
) -> None:
    def accept(text: str) -> None:
        seating.rename(number, clean_name(text)[:LONGEST_NAME])
        remember(app, seating, number)
        if then:
            then()

    title = tr("Name of {player}", player=seat_name(number))
    app.push(TextPrompt(app, title, seating.seats[number].name, accept, most=LONGEST_NAME))
