"""A whole game: stage after stage until it is lost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.rosters import HARDEST_STAGE
from tanks3d.rules.battle.data.tables import CLASSIC, Rules
from tanks3d.rules.battle.snapshots import career_fits
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import upgrades
from tanks3d.rules.copying import copied
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import MOST_SEATS, Edition, Opening, Outcome, Setup
from tanks3d.rules.level import DEFEND, Level

_MOST_MISSED = 100


@dataclass(frozen=True, slots=True)
class Standing:
    number: int
    careers: list[Career]
    """As they were when the stage began."""
    stages_played: int = 0
    retries: int = 0
    winners: tuple[int, ...] = ()
    """In a match, the team that won each round so far."""
    edition: Edition = Edition.V0_2
    lives_put_by: tuple[int, ...] = (0,) * MOST_SEATS
    """By seat, the lives that wait for a tank that sits out. Meanwhile its career has none."""


class Campaign:
    """After the last level comes a second lap at the hardest setting, and then the first again."""

    has_upgrades = False

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules = CLASSIC) -> None:
        self.levels, self.setup, self.rules = levels, setup, rules
        careers = [self._new_career(seat, setup.stage) for seat in range(setup.players)]
        self._enter(Standing(setup.stage, careers, edition=setup.edition))

    def _new_career(self, seat: int, number: int) -> Career:
        """Whoever starts late gets the upgrades that they have missed, by lot."""
        rules = self.rules
        career = Career(self._full_lives, max(self.setup.stars, rules.fewest_stars))
        career.team = self._team_of(seat)
        self._fit_missed_upgrades(seat, career, number)
        return career

    def _fit_missed_upgrades(self, seat: int, career: Career, number: int) -> None:
        """Give a tank, by lot, an upgrade for each stage before `number` that brought it none."""
        if not self.has_upgrades:
            return
        for missed in range(len(career.upgrades) + 1, min(number, _MOST_MISSED)):
            offered = self._offered(seat, missed, career)
            if offered:
                upgrades.fit(self.rules, career, offered[0])

    def _team_of(self, seat: int) -> int:
        return 1

    @property
    def _full_lives(self) -> int:
        return self.rules.lives + self.rules.difficulty.lives

    def _enter(self, standing: Standing) -> None:
        self._standing, self.number = standing, standing.number
        seed = self.setup.seed_of(standing.stages_played)
        self.stage = self._stage_for(copied(standing.careers), seed)

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        level, second_lap = self.levels[self.level_index], self.number > len(self.levels)
        return Stage(
            replace(level, roster=()) if second_lap and level.goal == DEFEND else level,
            careers,
            number=HARDEST_STAGE if second_lap else self.number,
            seed=seed,
            rules=self.rules,
            practice=self.setup.practice,
        )

    @property
    def level_index(self) -> int:
        return (self.number - 1) % len(self.levels)

    @property
    def on_last_level(self) -> bool:
        return self.number % len(self.levels) == 0

    def _number_after(self) -> int:
        return self.number % (2 * len(self.levels)) + 1

    @property
    def retries(self) -> int:
        return self._standing.retries

    @property
    def seated(self) -> list[int]:
        return [player.seat for player in self.stage.company]

    def _offered(self, seat: int, after_stage: int, career: Career) -> list[str]:
        dice = Dice(self.setup.seed_of((after_stage << 32) + (seat + 1 << 28)))
        return upgrades.offered(self.rules, career, dice)

    def offers(self, seat: int) -> Sequence[str]:
        career = self.stage.players[seat].career
        due = self.has_upgrades and self.stage.outcome is Outcome.WON and not career.away
        return self._offered(seat, self.number, career) if due else ()

    def allows(self, opening: Opening) -> bool:
        seats, picks, seated = len(self.stage.players), opening.picks, opening.seated
        if opening.restarts:
            return not any(picks) and not seated
        return (
            self.stage.outcome in (Outcome.WON, Outcome.DRAWN)
            and len(picks) <= seats
            and all(pick in ("", *self.offers(seat)) for seat, pick in enumerate(picks))
            and (not seated or (any(seated) and seats <= len(seated) <= MOST_SEATS))
        )

    def begin(self, opening: Opening) -> None:
        standing = self._standing if opening.restarts else self._standing_after()
        careers = copied(standing.careers)
        for career, pick in zip(careers, opening.picks, strict=False):
            if pick:
                upgrades.fit(self.rules, career, pick)
        newcomers = range(len(careers), len(opening.seated))
        careers += [self._new_career(seat, standing.number) for seat in newcomers]
        if opening.edition >= Edition.V0_3:
            standing = self._settle_absences(standing, careers, opening.seated)
        for career, seated in zip(careers, opening.seated, strict=False):
            career.away = not seated
        fewest = self._full_lives if opening.restarts else 1
        for career in careers:
            career.lives = 0 if career.away else max(career.lives, fewest * opening.revives)
        played, retries = standing.stages_played + 1, standing.retries + opening.restarts
        standing = replace(standing, edition=opening.edition)
        self._enter(replace(standing, careers=careers, stages_played=played, retries=retries))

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

    def _standing_after(self) -> Standing:
        careers = [player.career for player in self.stage.players]
        return replace(self._standing, number=self._number_after(), careers=careers)

    def snapshot(self) -> Standing:
        return self._standing

    def accepts(self, standing: Standing) -> bool:
        return (
            0 < standing.number < 1 << 30
            and 0 <= standing.stages_played < 1 << 30
            and 0 <= standing.retries < 1 << 30
            and len(standing.lives_put_by) == MOST_SEATS
            and all(0 <= lives < 1 << 30 for lives in standing.lives_put_by)
            and self.setup.players <= len(standing.careers) <= MOST_SEATS
            and any(not career.away for career in standing.careers)
            and all(
                career.team == self._team_of(seat) for seat, career in enumerate(standing.careers)
            )
            and all(career_fits(self.rules, career) for career in standing.careers)
        )

    def restore(self, standing: Standing) -> None:
        if standing != self._standing:
            self._enter(standing)
