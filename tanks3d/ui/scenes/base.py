"""The base of every game's scene: its view, camera, sound and HUD, whether played or watched."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, Final, Generic, NamedTuple, TypeVar

from tanks3d.match.game import Game
from tanks3d.match.steering import Steering
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import AnyEvent, AnyStage, Outcome, theme_name
from tanks3d.storage.settings import CAMERAS
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.names import colour_of
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.view.cameras.poses import Framing
from tanks3d.view.cameras.rig import CameraRig
from tanks3d.view.diorama import Diorama
from tanks3d.view.entities.tank_model import PLAYER_PAINT
from tanks3d.view.themes import theme_of

S = TypeVar("S", bound=AnyStage)
_MARGIN_BESIDE_A_PANEL: Final = 0.03
_ROOMY_SIDES: Final = 0.1
"""Both are shares of the window."""


class Banner(NamedTuple):
    """Large words across the picture, such as GAME OVER."""

    title: str
    subtitle: str = ""
    height: float = 0.5
    """From 0 at the top of the window to 1 at the bottom."""
    tint: palette.Tint = palette.GOLD


class GameScene(Generic[S]):
    """A screen calls `tick` after each step of the stage, and the app `draw` on each frame."""

    stage_type: type[S]
    cameras: Sequence[str] = CAMERAS
    heading = phrase("STAGE {number}")
    cleared = phrase("STAGE {number} CLEAR")
    controls: Sequence[tuple[str, Sequence[str]]] = ()
    """What to teach at the start: a word such as "Drive", with the actions that do it."""
    fire_button = ""
    """A mouse button that fires, instead of orbiting the camera."""
    diorama: Diorama

    def __init__(self, app: App, game: Game) -> None:
        stage = game.shown
        assert isinstance(stage, self.stage_type)
        self.app = app
        self.stage: S = stage
        self.art = game.pack.art
        self.number = game.campaign.number
        self.seats = game.seats
        self.watchers: Sequence[int] = game.people
        """The seats that this screen is for."""
        self.colours = [colour_of(number, seat) for number, seat in enumerate(game.seats)]
        """For each seat, a place in `PLAYER_PAINT` and in `palette.PLAYERS`."""
        self.paints = [PLAYER_PAINT[colour] for colour in self.colours]
        self.best = 0
        self.best_time = 0
        """The records to beat, in points and in ticks."""
        self.theme = theme_of(stage.level, self.number)
        self.rig = CameraRig(self._camera_like(app.settings.camera))
        self._camera_setting = app.settings.camera
        self.fraction = 1.0
        """How far the present moment is into the next tick."""
        self.time_scale = 1.0
        self.covered = Framing(aspect=1)
        """The parts of the window that a screen's own panels take."""
        self.foot_top = inf
        """The y up to which the keys, hints and captions were last painted."""
        self.build()

    def _camera_like(self, setting: str) -> str:
        """A game with cameras of its own takes the one at that place in its list, or its last."""
        place = min(CAMERAS.index(setting), len(self.cameras) - 1)
        return self.cameras[place]

    @property
    def title(self) -> str:
        return tr(self.heading, number=self.number)

    @property
    def subtitle(self) -> str:
        return widgets.name_to_show(self.stage.level)

    def build(self) -> None:
        """Make `diorama`, and whatever else mirrors the stage."""
        raise NotImplementedError

    def introduce(self) -> None:
        """The stage is about to begin, and somebody is watching."""

    def rebuild(self) -> None:
        self.close()
        self.build()

    def close(self) -> None:
        self.diorama.close()

    def tick(self, events: Sequence[AnyEvent], audible: bool = True) -> None:
        """Call after every step."""
        self.show_tick(events, audible)
        if audible:
            theme = theme_name(self.stage.level, self.number)
            decided = self.stage.outcome is not Outcome.UNFINISHED
            self.app.mixer.music.accompany(theme, self.tense(), decided)

    def tense(self) -> bool:
        """Whether the music's danger layer should play."""
        return False

    def show_tick(self, events: Sequence[Any], audible: bool) -> None:
        raise NotImplementedError

    def leap(self) -> None:
        """Call when the stage has been taken to quite another tick, as by seeking."""
        self.diorama.forget()

    def draw(self, seconds: float, running: bool) -> None:
        settings = self.app.settings
        self.diorama.calm = settings.calm
        if settings.camera != self._camera_setting and self.cameras is CAMERAS:
            self._camera_setting = settings.camera
            self.rig.select(settings.camera)
        passed = seconds * self.time_scale if running else 0
        self.show(seconds, passed, self._uncovered_framing())

    def _uncovered_framing(self) -> Framing:
        """The room that both the HUD and the screen's own panels leave for the field."""
        framing = self.framing()
        if self.covered.left:  # a preview, which has no HUD
            margin = _MARGIN_BESIDE_A_PANEL
            framing = Framing(
                framing.aspect, sides=margin, top=margin, bottom=margin, left=self.covered.left
            )
        return framing._replace(bottom=framing.bottom + self.covered.bottom)

    def framing(self) -> Framing:
        """The room that the HUD leaves for the field."""
        raise NotImplementedError

    def show(self, seconds: float, passed: float, framing: Framing) -> None:
        """`seconds` have gone by for the camera, and `passed` for the world."""
        raise NotImplementedError

    @property
    def roomy(self) -> bool:
        """Whether the HUD has the sides of the window to itself."""
        return not self.rig.riding and self.framing().sides > _ROOMY_SIDES

    def room_for_foot(self, canvas: Canvas) -> Box:
        """The part of the window at whose bottom the keys, hints and captions may stand."""
        room = Layout(canvas.box.inset(palette.MARGIN, 0))
        room.bottom(canvas.height * self.covered.bottom)
        return room.rest

    def command(self, seat: int, steering: Steering) -> Command:
        """What this seat's controls ask of the next tick."""
        raise NotImplementedError

    def on_point(self) -> None:
        """The mouse has moved."""

    def rumbles(self, events: Sequence[Any]) -> Iterable[tuple[int, float]]:
        """Which seats should feel these events, and how strongly, from 0 to 1."""
        return ()

    def banner(self) -> Banner | None:
        return None

    def facts(self) -> object:
        """All that `paint` shows. The HUD is painted again when this changes."""
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def paint_live(self, canvas: Canvas) -> None:
        """Paint the parts of the HUD that move on every frame."""


AnyScene = GameScene[Any]
