"""A whole game: stage after stage until it is lost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.rosters import HARDEST_STAGE
from tanks3d.rules.battle.data.tables import CLASSIC, Rules
from tanks3d.rules.battle.data.upgrades import Rarity, StartingTank
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.battle.snapshot_checks import career_fits
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import upgrades
from tanks3d.rules.copying import copied
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import MOST_SEATS, Edition, Opening, Outcome, Setup
from tanks3d.rules.level import Level

_MOST_MISSED: Final = 100
"""A late start makes up for the upgrades of no more stages than this."""
OFFERED: Final = 3
LAPS: Final = 2
_LARGEST_COUNT: Final = 1 << 30
# The dice for an offer of upgrades have a seed of their own, with the stage and seat in these bits.
_STAGE_BIT: Final = 32
_SEAT_BIT: Final = 28
_TASTE_STAGE: Final = 0
"""No offer follows a stage of this number, so its dice are free to give the computer its taste."""


@dataclass(frozen=True, slots=True)
class Standing:
    """How the game stood as the present stage began."""

    number: int
    careers: list[Career]
    stages_played: int = 0
    retries: int = 0
    winners: tuple[int, ...] = ()
    """In a match, the team that won each round so far."""
    edition: Edition = Edition.V0_2
    lives_put_by: tuple[int, ...] = (0,) * MOST_SEATS
    """By seat, the lives that wait for a tank that sits out. Meanwhile its career has none."""
    path: tuple[int, ...] = ()
    """On a route, the row of the map that each stage so far was in, this one included."""


class Campaign:
    """The original's game, on which the other modes build.

    After the last level comes a second lap at the hardest setting, and then the first again.
    """

    has_upgrades = False

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules = CLASSIC) -> None:
        self.levels = levels
        self.setup = setup
        self.rules = rules
        careers = [self._new_career(seat, setup.stage) for seat in range(setup.players)]
        path = self._first_path()
        self._enter(Standing(setup.stage, careers, edition=setup.edition, path=path))

    def _first_path(self) -> tuple[int, ...]:
        return ()

    def _new_career(self, seat: int, number: int) -> Career:
        """Whoever starts late gets the upgrades that they have missed, by lot."""
        stars = max(self.setup.stars, self.rules.fewest_stars)
        career = Career(self._full_lives, stars, team=self._team_of(seat))
        self._fit_missed_upgrades(seat, career, number)
        return career

    def _fit_missed_upgrades(self, seat: int, career: Career, number: int) -> None:
        """Give a tank, by lot, an upgrade for each stage before `number` that brought it none."""
        if not self.has_upgrades:
            return
        for missed in range(len(career.upgrades) + 1, min(number, _MOST_MISSED)):
            deck = self._deck(seat, missed, career)
            if deck:
                upgrades.fit(self.rules, career, deck[0])

    def _team_of(self, seat: int) -> int:
        return 1

    @property
    def _full_lives(self) -> int:
        return self.rules.lives + self.rules.difficulty.lives

    def _enter(self, standing: Standing) -> None:
        self._standing = standing
        self.number = standing.number
        seed = self.setup.seed_of(standing.stages_played)
        self.stage = self._stage_for(copied(standing.careers), seed)
        self.stage.edition = standing.edition

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        level = self.levels[self.level_index]
        number = self.number
        is_second_lap = number > len(self.levels)
        if is_second_lap:
            number = HARDEST_STAGE
            if goal_of(level).needs_every_enemy:
                level = replace(level, roster=())  # and so it gets that of the hardest stage
        practice = self.setup.practice
        return Stage(level, careers, number=number, seed=seed, rules=self.rules, practice=practice)

    @property
    def level_index(self) -> int:
        return (self.number - 1) % len(self.levels)

    @property
    def on_last_level(self) -> bool:
        later_levels = range(self.level_index + 2, len(self.levels) + 1)
        return all(self._is_skipped(number) for number in later_levels)

    def _number_after(self) -> int:
        return self._next_playable(laps=LAPS)

    def _next_playable(self, laps: int) -> int:
        """The number of the next stage that is not skipped. After so many laps it is 1 again."""
        number = self.number % (laps * len(self.levels)) + 1
        while self._is_skipped(number):
            number = number % (laps * len(self.levels)) + 1
        return number

    def _is_skipped(self, number: int) -> bool:
        return (number - 1) % len(self.levels) + 1 in self.setup.skipped

    @property
    def retries(self) -> int:
        return self._standing.retries

    @property
    def seated(self) -> list[int]:
        return [player.seat for player in self.stage.seated_players]

    @property
    def tank(self) -> StartingTank:
        """The tank that every seat started in."""
        return upgrades.USUAL_TANK

    def _dice_for(self, seat: int, after_stage: int) -> Dice:
        return Dice(self.setup.seed_of((after_stage << _STAGE_BIT) + ((seat + 1) << _SEAT_BIT)))

    def _deck(self, seat: int, after_stage: int, career: Career) -> list[str]:
        return upgrades.deck(self.rules, career, self._dice_for(seat, after_stage), self.tank)

    @property
    def _promised_rarity(self) -> Rarity:
        return "common"

    @property
    def _offer_size(self) -> int:
        return OFFERED

    def offers(self, seat: int, rerolled: bool = False) -> Sequence[str]:
        career = self.stage.players[seat].career
        if not self.has_upgrades or self.stage.outcome is not Outcome.WON or career.away:
            return ()
        deck = self._deck(seat, self.number, career)
        deck = upgrades.rarest_first(self.rules, deck, self._promised_rarity)
        size = self._offer_size
        if not rerolled:
            return deck[:size]
        return deck[size : 2 * size] if career.rerolls else ()

    def computers_pick(self, seat: int) -> str:
        """The upgrade that the computer would take. It rerolls a poor offer, if it may."""
        career = self.stage.players[seat].career
        merits = upgrades.merits(self.rules, career, self.tank, self._dice_for(seat, _TASTE_STAGE))
        offers = self.offers(seat)
        if all(merits[name] < upgrades.FAIR_MERIT for name in offers):
            offers = self.offers(seat, rerolled=True) or offers
        return max(offers, key=merits.__getitem__, default="")

    def allows(self, opening: Opening) -> bool:
        if opening.restarts:
            return not any(opening.picks) and not opening.seated
        return (
            self.stage.outcome in (Outcome.WON, Outcome.DRAWN)
            and self._allows_picks(opening.picks)
            and self._allows_seating(opening.seated)
        )

    def _allows_picks(self, picks: Sequence[str]) -> bool:
        if len(picks) > len(self.stage.players):
            return False
        return all(
            pick in ("", *self.offers(seat), *self.offers(seat, rerolled=True))
            for seat, pick in enumerate(picks)
        )

    def _allows_seating(self, seated: Sequence[bool]) -> bool:
        """Seats can be added or left empty, but never taken away, and someone must play."""
        if not seated:
            return True
        return any(seated) and len(self.stage.players) <= len(seated) <= MOST_SEATS

    def begin(self, opening: Opening) -> None:
        standing = self._standing if opening.restarts else self._standing_after(opening)
        careers = copied(standing.careers)
        newcomers = range(len(careers), len(opening.seated))
        careers += [self._new_career(seat, standing.number) for seat in newcomers]
        if opening.edition >= Edition.V0_3:
            standing = self._settle_absences(standing, careers, opening.seated)
        for career, seated in zip(careers, opening.seated, strict=False):
            career.away = not seated
        for career in careers:
            career.lives = self._lives_at(opening, career)
        if opening.restarts:
            standing = replace(standing, retries=standing.retries + 1)
        played = standing.stages_played + 1
        self._enter(
            replace(standing, careers=careers, stages_played=played, edition=opening.edition)
        )

    def _lives_at(self, opening: Opening, career: Career) -> int:
        if career.away:
            return 0
        if not opening.revives:
            return career.lives
        fewest = self._full_lives if opening.restarts else 1
        return max(career.lives, fewest)

    def _settle_absences(
        self, standing: Standing, careers: list[Career], seated: Sequence[bool]
    ) -> Standing:
        """Put by the lives of each tank that leaves, and make good each tank that comes back."""
        put_by = list(standing.lives_put_by)
        stages_won = standing.stages_played - standing.retries + 1
        for seat, is_seated in enumerate(seated):
            career = careers[seat]
            if not is_seated and not career.away:
                put_by[seat] = career.lives
            elif is_seated and career.away:
                career.lives = put_by[seat]
                put_by[seat] = 0
                self._fit_missed_upgrades(seat, career, self.setup.stage + stages_won)
        return replace(standing, lives_put_by=tuple(put_by))

    def _standing_after(self, opening: Opening) -> Standing:
        """How the game stands at the next stage, with the upgrades that were picked."""
        careers = copied([player.career for player in self.stage.players])
        for seat, pick in enumerate(opening.picks):
            if pick in self.offers(seat, rerolled=True):
                careers[seat].rerolls -= 1
            if pick:
                upgrades.fit(self.rules, careers[seat], pick)
        return replace(self._standing, number=self._number_after(), careers=careers)

    def snapshot(self) -> Standing:
        return self._standing

    def accepts(self, standing: Standing) -> bool:
        careers = standing.careers
        counts = standing.stages_played, standing.retries, *standing.lives_put_by
        return (
            0 < standing.number < _LARGEST_COUNT
            and not self._is_skipped(standing.number)
            and all(0 <= count < _LARGEST_COUNT for count in counts)
            and len(standing.lives_put_by) == MOST_SEATS
            and self.setup.players <= len(careers) <= MOST_SEATS
            and any(not career.away for career in careers)
            and all(career.team == self._team_of(seat) for seat, career in enumerate(careers))
            and all(career_fits(self.rules, career) for career in careers)
        )

    def restore(self, standing: Standing) -> None:
        if standing != self._standing:
            self._enter(standing)
