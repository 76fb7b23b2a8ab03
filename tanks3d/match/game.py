"""A game: what is being played, by whom, and how it stands. A `Runner` moves it on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from secrets import randbelow, token_hex
from typing import Any, Final

from tanks3d.errors import UserError
from tanks3d.levels.collection.boards import board_name
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.credit import Earnings
from tanks3d.match.history import History
from tanks3d.match.mode import AnyMode
from tanks3d.match.seating import Seating
from tanks3d.match.stored_levels import StoredLevels
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import AnyStage, Opening, Outcome, Setup
from tanks3d.storage.claims import Claim
from tanks3d.storage.presets import NamedPreset
from tanks3d.storage.seats import Seat, Style
from tanks3d.storage.shelves import SAVES
from tanks3d.text import tr, trn

CLASSIC_RULES: Final = NamedPreset()
_SEEDS: Final = 1_000_000


def random_seed() -> int:
    """A seed that is short enough to tell to a friend."""
    return randbelow(_SEEDS)


def board_of(mode: AnyMode, preset: NamedPreset, pack_key: str) -> str:
    """The name under which scores and progress are kept."""
    return board_name(mode.name, preset.key(mode.sections), pack_key)


def _check(mode: AnyMode, setup: Setup) -> None:
    """Raise UserError unless the mode can be played with this setup."""
    title = tr(mode.title)
    fewest = mode.seats[0]
    most = mode.seats[-1]
    if setup.players < fewest:
        cause = tr(
            "{game} needs {count} players or more; the computer can be one",
            game=title,
            count=fewest,
        )
        raise UserError(cause)
    if setup.teams and (len(setup.teams) != setup.players or len(set(setup.teams)) < 2):
        raise UserError(tr("Each of the two teams needs a player."))
    if setup.players > most:
        cause = trn(
            "{game} is for {count} player", "{game} is for up to {count} players", most, game=title
        )
        raise UserError(cause)
    if (setup.stars or setup.practice) and not mode.has_handicaps:
        raise UserError(tr("{game} has no stars and no practice", game=title))


def usual_seats(count: int, bots: Collection[int] = ()) -> list[Seat]:
    """Unnamed people, and the computer in the seats of `bots`. Beside a person, it guards."""
    all_bots = all(number in bots for number in range(count))
    style: Style = "hunt" if all_bots else "guard"
    return [Seat(computer=style) if number in bots else Seat() for number in range(count)]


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
        """Give either the `seats`, or just the numbers of those that are `bots`."""
        _check(mode, setup)
        self.mode = mode
        self.pack = pack
        self.levels = StoredLevels.of(pack.levels, mode, preset.values)
        self.setup = replace(setup, skipped=tuple(self.levels.skipped))
        run_length = mode.run_length(self.levels, self.setup, preset.values)
        self.stage_count = run_length or len(self.levels)
        """The stages of one lap."""
        self.is_a_run = bool(run_length)
        """Whether its stages are drawn from its levels, and not played in order."""
        self._check_first_stage()
        self.preset = preset
        self.id = self.new_id()
        self.started = f"{datetime.now():%Y-%m-%d %H:%M}"

        unfilled = usual_seats(setup.players, bots)[len(seats) :]
        self.seating = Seating([*seats, *unfilled])
        self.campaign = mode.start(self.levels, self.setup, preset.values)
        """The rules' side of the game: the present stage, and what carries over to the next."""
        self.forecast = self.campaign
        """The campaign that is shown. Over a network it is a copy that runs ahead on guesses."""
        self.bots_reaction = 0
        """The ticks by which the computer sees things late."""
        self.picks: dict[int, str] = {}
        """The upgrades that have been picked for the next stage, by seat. A save keeps them."""
        self.has_shown_its_map = False
        """A run is saved from then on, although no tick has been played."""
        self.history = History()
        self.mid_tick = False
        """Stays true after a crash in the rules, so that a half-played tick is never saved."""

        self.is_saved = self._deserves_a_save()
        self.board = board_of(mode, preset, pack.key) if self._deserves_scores() else ""
        """The table that its scores go to. It is empty for a game that is not ranked."""
        self.save_path = SAVES.place_for(self.id)
        self.claim: Claim | None = None
        """The lock on its save, once there is one."""
        self.record_to: Path | None = None
        """A file of the player's choosing, for a copy of the replay."""

    def _check_first_stage(self) -> None:
        """Raise UserError unless there is such a stage, and it can be played."""
        stage = self.setup.stage
        if stage > self.stage_count and not self.mode.draws_own_field:
            about = {"pack": self.pack.name, "stage": stage, "stages": self.stage_count}
            raise UserError(tr("{pack}: no stage {stage}; it has {stages}", **about))
        first_level = (stage - 1) % len(self.levels) + 1
        if not self.is_a_run and first_level in self.levels.skipped:
            raise UserError(self.levels.fault_of(first_level))

    def _deserves_a_save(self) -> bool:
        """A pack has no key if its game is to leave only a replay, as a guest's does."""
        if not self.mode.is_ranked or not self.pack.key or self.setup.practice:
            return False
        return any(not seat.computer for seat in self.seats)

    def _deserves_scores(self) -> bool:
        skips_waves = self.mode.draws_own_field and self.setup.stage > 1
        return self.is_saved and not self.setup.stars and not skips_waves

    def skipping_notes(self) -> list[str]:
        """What to tell the player of each stage that this game will pass over."""
        notes = []
        for number in self.levels.skipped:
            fault = self.levels.fault_of(number)
            notes.append(tr("Stage {number} is skipped. {fault}", number=number, fault=fault))
        return notes

    def new_id(self) -> str:
        """A name for the game's files, such as `20270104-183000-battle-9f3a`."""
        return f"{datetime.now():%Y%m%d-%H%M%S}-{self.mode.name}-{token_hex(2)}"

    def release(self) -> None:
        """Let another copy of the program have this game's save."""
        if self.claim:
            self.claim.release()

    @property
    def seats(self) -> Sequence[Seat]:
        return self.seating.seats

    @property
    def stage(self) -> AnyStage:
        return self.campaign.stage

    @property
    def level_number(self) -> int:
        """The present level's place in the pack, from 1. It counts on through later laps."""
        laps_before = (self.campaign.number - 1) // self.stage_count
        return laps_before * len(self.levels) + self.campaign.level_index + 1

    @property
    def shown(self) -> AnyStage:
        """The stage to draw."""
        return self.forecast.stage

    @property
    def bots(self) -> list[int]:
        """The seats that are the computer's for good."""
        return [number for number, seat in enumerate(self.seats) if seat.computer]

    @property
    def people(self) -> list[int]:
        """The seats that are for people, here or elsewhere, even while the computer stands in."""
        return [seat for seat in self.campaign.seated if not self.seats[seat].computer]

    @property
    def people_here(self) -> list[int]:
        return [seat for seat in self.people if self.seating.holder_of(seat) == "here"]

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        """Listen to the runner, to keep the history and to note who drove each tank."""
        seating = self.seating
        tick = self.history.ticks
        stage_number = self.campaign.number
        for seat, score in enumerate(self.stage.scores):
            seating.credit.note(seat, seating.driver_of(seat), tick, stage_number, score)
        self.history.on_tick(commands, check)

    def on_stage(self, opening: Opening) -> None:
        self.seating.credit.take_back(self.stage.scores)  # a retry has put the scores back
        self.picks = {}
        self.history.on_stage(opening)

    def note_picks(self, picks: Mapping[int, str]) -> None:
        self.picks = dict(picks)
        self.history.changes += 1  # there is more to save

    @property
    def score_id(self) -> str:
        """The name of its entries among the high scores.

        A run that is tried again gets new entries, so that its score until then keeps its place.
        """
        if self.is_a_run and self.campaign.retries and self.setup.stage == 1:
            return f"{self.id}/tried again"
        return self.id

    @property
    def score_table(self) -> bool | None:
        """Runs have two tables. This says whether it is on that of retries and late starts.

        It is None for any other game, which shares one table with all the rest.
        """
        if not self.is_a_run:
            return None
        return self.campaign.retries > 0 or self.setup.stage > 1

    def earnings(self) -> dict[str, Earnings]:
        """What each person has won so far, by their id."""
        return self.seating.credit.earnings(self.stage.scores, self.campaign.number)

    def onward(self, picks: Mapping[int, str] | None = None) -> Opening:
        """The opening of the next stage. For a seat that has no pick, the computer picks."""
        chosen = []
        for seat in range(len(self.stage.scores)):
            pick = picks.get(seat, "") if picks else ""
            chosen.append(pick or self.campaign.computers_pick(seat))
        return Opening(picks=tuple(chosen)) if any(chosen) else Opening()

    @property
    def under_way(self) -> bool:
        """Whether a tick has been played, as in any game that is continued."""
        return self.history.ticks > 0

    @property
    def is_continued(self) -> bool:
        """Whether it has been played, or was saved on its first map."""
        return self.under_way or self.claim is not None

    def note_first_map(self) -> None:
        self.has_shown_its_map = True
        self.history.changes += 1  # there is something to save

    @property
    def is_between_stages(self) -> bool:
        return self.stage.over and self.stage.outcome is Outcome.WON

    @property
    def finished(self) -> bool:
        """Whether there is nothing left to continue."""
        if self.stage.outcome.is_loss:
            return True
        more_to_come = self.mode.saves_between_stages and not self.campaign.on_last_level
        return self.stage.over and not more_to_come
