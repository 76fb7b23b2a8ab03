"""Cards: each offers one mode on the Play screen, with its options, and starts its games."""

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from tanks3d.errors import UserError
from tanks3d.levels.collection import boards
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game, board_of, random_seed
from tanks3d.match.mode import AnyMode
from tanks3d.rules.difficulties import DIFFICULTIES
from tanks3d.rules.game import Setup
from tanks3d.storage.presets import NamedPreset
from tanks3d.storage.records import Feat, Score
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import Item, option
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.menus.rules_choice import RulesScreen
from tanks3d.ui.names import difficulty_name, rules_name, team_name
from tanks3d.ui.play.parts import Flow
from tanks3d.ui.play.results.scores import ScoresScreen
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.seating.seats_screen import SeatsScreen
from tanks3d.ui.scenes.base import AnyScene
from tanks3d.ui.toolkit.canvas import Box, Canvas

_SCORES_READ: Final = 8


class Card:
    """One of the things on offer on the Play screen."""

    name = ""
    """Also the name of its picture, in `textures/modes`."""
    title = ""
    about = ""
    start_label = phrase("Start")

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.app = plan.app

    def refresh(self) -> None:
        """Read whatever it shows from the player's files."""

    def start(self) -> None:
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        """The rows under Start."""
        return ()

    def paint(self, canvas: Canvas, room: Box) -> None:
        """Paint whatever it shows beside its items."""


class ModeRow(NamedTuple):
    """All that the interface needs to offer, show and play one mode. See `mode_table.py`."""

    mode: AnyMode
    about: str
    """Its line on the Play screen."""
    scene: type[AnyScene]
    """Draws its stages and its HUD."""
    flow: Callable[[PlayScreen], Flow]
    """Says what follows each stage."""
    card: "type[ModeCard]"
    """Offers its options on the Play screen."""
    host_card: "type[ModeCard] | None" = None
    """Offers them to the host of a network game, if `card` will not do."""
    own_title: str = ""
    """What menus call it, if not by the mode's title."""

    @property
    def title(self) -> str:
        return self.own_title or self.mode.title

    @property
    def is_for_several(self) -> bool:
        """Whether more than one can play it, and so whether it can be played online."""
        return len(self.mode.seats) > 1


class ModeCard(Card):
    """The card of a mode. A subclass lists its rows from the `*_item` methods here."""

    stage_label = phrase("Stage")
    difficulty_help = (
        phrase("For children and newcomers."),
        phrase("The rules as they are."),
        phrase("For experts."),
    )
    """For easy, normal and hard."""

    def __init__(self, plan: Plan, row: ModeRow) -> None:
        super().__init__(plan)
        self.mode = row.mode
        self.scene_type = row.scene
        self.name = row.mode.name
        self.title = row.title
        self.about = row.about
        self.switches: dict[str, object] = {}
        """Values that replace those in the mode's own section of the rules."""
        self.seed = random_seed()
        self.preset = NamedPreset()
        self.pack: Pack[Any] = Pack("", "", ())
        self.feats: dict[int, Feat] = {}
        self.scores: list[Score] = []

    def levels(self) -> Pack[Any]:
        return self.mode.levels(None, NO_LEGEND, self.preset.values, self.seed)

    def refresh(self) -> None:
        self.pack = self.levels()
        preset = self.plan.preset(self.pack)
        self.preset = preset.changed(self.mode.sections[-1], **self.switches)
        self.feats = boards.feats(self.app.records, self.board, self.pack)
        self.scores = self.app.records.best_scores(self.board, _SCORES_READ)

    @property
    def board(self) -> str:
        """The name under which its scores and records are kept."""
        return board_of(self.mode, self.preset, self.pack.key)

    @property
    def stage(self) -> int:
        """The stage to start at: the last played or chosen, or else the next to be won."""
        furthest_won = max(self.feats, default=0)
        chosen = self.app.last_stages.get((self.name, self.pack.key))
        if chosen:
            return min(chosen, len(self.pack.levels))
        unwon = range(furthest_won + 1, len(self.pack.levels) + 1)
        return next(filter(self._can_be_played, unwon), max(furthest_won, 1))

    def _can_be_played(self, stage: int) -> bool:
        try:
            self.mode.check_level(self.pack.level(stage), self.preset.values)
        except UserError:
            return False
        return True

    def choose_stage(self, number: int) -> None:
        self.app.last_stages[self.name, self.pack.key] = number

    def setup(self) -> Setup:
        return Setup(self.stage, seed=random_seed())

    def game(self) -> Game:
        """A new game. The rules are read afresh, so that edits to their file count at once."""
        self.refresh()
        return self.plan.game(self.mode, self.pack, self.setup(), self.preset)

    def start(self) -> None:
        self.plan.start(self.game)

    def switch(self, name: str, value: object) -> None:
        self.switches[name] = value
        self.refresh()

    def stage_item(self) -> Item:
        numbers = range(1, len(self.pack.levels) + 1)
        return option(tr(self.stage_label), numbers, self.stage, self.choose_stage)

    def set_difficulty(self, name: str) -> None:
        self.app.change_settings(later=True, difficulty=name)
        self.refresh()

    def difficulty_item(self, label: str = phrase("Difficulty")) -> Item:
        present = self.app.settings.difficulty
        help = tr(self.difficulty_help[DIFFICULTIES.index(present)])
        return option(
            tr(label), DIFFICULTIES, str(present), self.set_difficulty, difficulty_name, help
        )

    def seat_screen(self) -> SeatsScreen:
        return SeatsScreen(self.app, self.plan.seating, Item(tr("Start"), self.start))

    def players_item(self) -> Item:
        names = team_name(self.plan.seats(self.mode))
        help = tr("Up to four, on keys and pads. The computer can take any seat.")
        return Item(tr("Players"), lambda: self.app.push(self.seat_screen()), names, help=help)

    def rules_item(self) -> Item:
        def choose() -> None:
            self.app.push(RulesScreen(self.plan, self.pack))

        return Item(tr("Rules"), choose, rules_name(self.preset.name))

    @property
    def scores_caption(self) -> str:
        difficulty = difficulty_name(self.app.settings.difficulty)
        return f"{tr(self.title)} · {difficulty} · {rules_name(self.preset.name)}"

    def scores_item(self) -> Item:
        def choose() -> None:
            heading = self.scene_type.heading
            self.app.push(ScoresScreen(self.app, self.board, self.scores_caption, heading))

        return Item(tr("High scores"), choose)
