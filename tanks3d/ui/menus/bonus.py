"""The menus of the bonus games."""

from collections.abc import Sequence
from functools import partial

from tanks3d.match.clock import clock_time
from tanks3d.match.game import Game, board_of, random_seed
from tanks3d.match.mode import AnyMode
from tanks3d.match.modes import DASH, RICOCHET
from tanks3d.rules.game import Setup
from tanks3d.storage.boards import feats
from tanks3d.storage.levels.legend import NO_LEGEND
from tanks3d.storage.presets import NamedPreset
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option, switch
from tanks3d.ui.menus.setup import SetupScreen
from tanks3d.ui.play.flow import start
from tanks3d.ui.play.scores import ScoresScreen


class BonusGames(MenuScreen):
    title = phrase("Bonus games")

    def __init__(self, app: App, preset: NamedPreset) -> None:
        super().__init__(app)
        self._preset = preset

    def items(self) -> Sequence[Item]:
        app, preset = self.app, self._preset
        return [
            Item(
                tr("Ricochet"),
                lambda: app.push(RicochetSetup(app, preset)),
                help=tr("Keep the shell in the air and break every block."),
            ),
            Item(
                tr("Dash"),
                lambda: app.push(DashWelcome(app, preset)),
                help=tr("A tank with jump jets, against the clock."),
            ),
            Item(tr("Back"), app.pop),
        ]


class _BonusSetup(SetupScreen):
    def __init__(self, app: App, preset: NamedPreset, mode: AnyMode) -> None:
        super().__init__(app, preset)
        self.mode, self._seed = mode, random_seed()
        self.pack = mode.levels(None, NO_LEGEND, preset.values, 0)
        self.clears = feats(app.records, self.board, self.pack)
        self.stage = min(max(self.clears, default=0) + 1, len(self.pack.levels))

    def on_uncovered(self) -> None:
        self.clears, self._previewed = feats(self.app.records, self.board, self.pack), None

    @property
    def board(self) -> str:
        return board_of(self.mode, self.preset, self.pack.key)

    def choices(self) -> object:
        return self.preset, self.stage

    def game(self) -> Game:
        return Game(self.mode, self.pack, Setup(self.stage, seed=self._seed), self.preset)


class RicochetSetup(_BonusSetup):
    title = phrase("Ricochet")
    width = 420

    def __init__(self, app: App, preset: NamedPreset) -> None:
        super().__init__(app, preset, RICOCHET)

    def _set_endless(self, endless: bool) -> None:
        self.preset = self.preset.changed("ricochet", endless=endless)

    def items(self) -> Sequence[Item]:
        app, levels, percent = self.app, self.pack.levels, "{}%".format
        return [
            Item(tr("Start"), lambda: start(app, self.game())),
            option(
                tr("Stage"),
                range(1, len(levels) + 1),
                self.stage,
                partial(setattr, self, "stage"),
                lambda n: tr("{number} · won", number=n) if n in self.clears else str(n),
            ),
            switch(tr("Endless"), self.preset.values.ricochet.endless, self._set_endless),
            self.number(tr("Shells"), "stock"),
            self.number(tr("Speed"), "speed", 2),
            self.number(tr("Split into"), "split_count"),
            self.number(tr("Deflector"), "deflector_width", 4),
            self.number(tr("Extra hits"), "extra_hits"),
            self.number(tr("Splitters"), "splitter_percent", 2, percent),
            self.number(tr("Burst blocks"), "burst_percent", 2, percent),
            Item(
                tr("High scores"),
                lambda: app.push(ScoresScreen(app, self.board, tr("Ricochet, with these numbers"))),
            ),
            Item(tr("Back"), app.pop),
        ]


class DashWelcome(_BonusSetup):
    title = phrase("Dash")
    value_width = 110
    preview_ticks = 2

    def __init__(self, app: App, preset: NamedPreset) -> None:
        super().__init__(app, preset, DASH)
        self.selected = self.stage - 1

    def intro(self) -> str:
        return tr("Drive, jump, keep off the spikes and reach the chequered gate.")

    def update(self, seconds: float) -> None:
        self.stage = min(self.selected + 1, len(self.pack.levels))
        super().update(seconds)

    def _start(self, stage: int) -> None:
        self.stage = stage
        start(self.app, self.game())

    def items(self) -> Sequence[Item]:
        def best(stage: int) -> str:
            return (
                clock_time(self.clears[stage].ticks, tenths=True) if stage in self.clears else "-"
            )

        courses = enumerate(self.pack.levels, 1)
        return [
            *(
                Item(f"{n}  {course.name}", partial(self._start, n), best(n))
                for n, course in courses
            ),
            Item(tr("Back"), self.app.pop),
        ]
