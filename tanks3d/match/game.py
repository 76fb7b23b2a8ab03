"""A game: what is being played, by whom, and how it stands. A `Runner` moves it on."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from secrets import randbelow, token_hex
from typing import Any

from tanks3d.errors import UserError
from tanks3d.levels.collection.boards import board_name
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.credit import Earnings
from tanks3d.match.history import History
from tanks3d.match.mode import AnyMode
from tanks3d.match.seating import Seating
from tanks3d.match.stored_levels import StoredLevels
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import AnyStage, Opening, Setup
from tanks3d.storage.claims import Claim
from tanks3d.storage.presets import NamedPreset
from tanks3d.storage.seats import Seat, Style
from tanks3d.storage.shelves import SAVES
from tanks3d.text import tr, trn

CLASSIC_RULES = NamedPreset()


def random_seed() -> int:
    """Short enough to tell to a friend."""
    return randbelow(1_000_000)


def board_of(mode: AnyMode, preset: NamedPreset, pack_key: str) -> str:
    """The name under which scores and progress are kept."""
    return board_name(mode.name, preset.key(mode.sections), pack_key)


def _check(mode: AnyMode, pack: Pack[Any], setup: Setup) -> None:
    title = tr(mode.title)
    if not mode.draws_own_field:
        pack.level(setup.stage)  # refuses a stage that the pack does not have
    if setup.players < mode.seats[0]:
        least = mode.seats[0]
        cause = tr(
            "{game} needs {count} players or more; the computer can be one", game=title, count=least
        )
        raise UserError(cause)
    if setup.teams and (len(setup.teams) != setup.players or len(set(setup.teams)) < 2):
        raise UserError(tr("Each of the two teams needs a player."))
    if setup.players not in mode.seats:
        raise UserError(
            trn(
                "{game} is for {count} player",
                "{game} is for up to {count} players",
                mode.seats[-1],
                game=title,
            )
        )
    if (setup.stars or setup.practice) and not mode.has_handicaps:
        raise UserError(tr("{game} has no stars and no practice", game=title))


def usual_seats(count: int, bots: Collection[int] = ()) -> list[Seat]:
    """Beside a person, the computer leaves the hunt to them."""
    style: Style = "hunt" if all(seat in bots for seat in range(count)) else "guard"
    return [Seat(computer=style if seat in bots else "") for seat in range(count)]


class Game:
    def __init__(
        self,
        mode: AnyMode,
        pack: Pack[Any],
        setup: Setup,
        preset: NamedPreset = CLASSIC_RULES,
        bots: Collection[int] = (),
        seats: Sequence[Seat] = (),
    ) -> None:
        """Give the `seats`, or just which are `bots`. A pack with no key leaves no records."""
        _check(mode, pack, setup)
        self.mode, self.pack, self.setup, self.preset = mode, pack, setup, preset
        self.levels = StoredLevels.of(pack.levels, mode, preset.values)
        self.seating = Seating([*seats, *usual_seats(setup.players, bots)[len(seats) :]])
        self.started = f"{datetime.now():%Y-%m-%d %H:%M}"
        self.id = self.new_id()
        late_start = mode.draws_own_field and setup.stage > 1
        played = any(not seat.computer for seat in self.seats)
        self.is_saved = mode.is_ranked and bool(pack.key) and played and not setup.practice
        ranked = self.is_saved and not setup.stars and not late_start
        self.board = board_of(mode, preset, pack.key) if ranked else ""
        self.campaign = mode.start(self.levels, setup, preset.values)
        self.forecast = self.campaign
        """Over a network it is a copy, which runs ahead on guesses."""
        self.history = History()
        self.save_path = SAVES.place_for(self.id)
        self.claim: Claim | None = None
        self.record_to: Path | None = None
        """A file of the player's choosing, for a copy of the replay."""
        self.mid_tick = False
        """Still true after a crash in the rules, when nothing here can be trusted."""

    def release(self) -> None:
        """Let another copy of the program have this game's save."""
        if self.claim:
            self.claim.release()

    def new_id(self) -> str:
        return f"{datetime.now():%Y%m%d-%H%M%S}-{self.mode.name}-{token_hex(2)}"

    @property
    def seats(self) -> Sequence[Seat]:
        return self.seating.seats

    @property
    def stage(self) -> AnyStage:
        return self.campaign.stage

    @property
    def shown(self) -> AnyStage:
        """The stage to draw."""
        return self.forecast.stage

    @property
    def bots(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.computer]

    @property
    def people(self) -> list[int]:
        """The seats that are being played, other than by the computer."""
        return [seat for seat in self.campaign.seated if not self.seats[seat].computer]

    @property
    def people_here(self) -> list[int]:
        return [seat for seat in self.people if self.seating.holder_of(seat) == "here"]

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        """Listen to the runner, to keep the history and to note who drove each tank."""
        seating = self.seating
        tick = self.history.ticks
        for seat, score in enumerate(self.stage.scores):
            seating.credit.note(seat, seating.driver_of(seat), tick, self.campaign.number, score)
        self.history.on_tick(commands, check)

    def on_stage(self, opening: Opening) -> None:
        self.seating.credit.take_back(self.stage.scores)
        self.history.on_stage(opening)

    def earnings(self) -> dict[str, Earnings]:
        """What each person has won so far, by their id."""
        return self.seating.credit.earnings(self.stage.scores, self.campaign.number)

    def onward(self, picks: Mapping[int, str] | None = None) -> Opening:
        """To the next stage. Any seat that has made no pick takes the first on offer."""
        offers = [self.campaign.offers(seat) for seat in range(len(self.stage.scores))]
        chosen = [(picks or {}).get(seat) or next(iter(o), "") for seat, o in enumerate(offers)]
        return Opening(picks=tuple(chosen) if any(chosen) else ())

    @property
    def under_way(self) -> bool:
        return self.history.ticks > 0

    @property
    def finished(self) -> bool:
        """Whether there is nothing left to continue."""
        more_to_come = self.mode.saves_between_stages and not self.campaign.on_last_level
        return self.stage.outcome.is_loss or (self.stage.over and not more_to_come)
