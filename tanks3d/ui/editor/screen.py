"""The editor itself: mouse, keys and pad on the field, and a panel at each side."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, TypeVar

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game, random_seed
from tanks3d.match.modes import BATTLE, VERSUS
from tanks3d.rules.battle.audit import audit
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.buttons import DX, DY, FACING_NAMES
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level
from tanks3d.storage.files import discard
from tanks3d.storage.presets import NamedPreset, usable_preset_for
from tanks3d.storage.shelves import RECENT
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.editor import panels
from tanks3d.ui.editor.brush import INKS, TOOLS, Brush
from tanks3d.ui.editor.draft import MIRRORS, Draft, blank_arena, blank_level
from tanks3d.ui.editor.files import EditorFiles
from tanks3d.ui.editor.home import Home
from tanks3d.ui.editor.menus import DetailsScreen, EditorMenu
from tanks3d.ui.editor.panels import INK_KEYS, Tool
from tanks3d.ui.editor.scene import EditorScene
from tanks3d.ui.library.words import WORDS, describe_finding
from tanks3d.ui.platform.actions import pad_button
from tanks3d.ui.play.drivers.local import LocalDriver
from tanks3d.ui.play.parts import Flow
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.missions import VersusScene
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.view.cameras.rig import camera_title

T = TypeVar("T")
_PAINTS: Final = ("mouse1", "space", "enter", "pad a")
_ERASES: Final = ("mouse3", "delete", "backspace", "pad b")
_TEST_KEY: Final = "t"
_SAVE_KEY: Final = "f2"
_REDO_KEY: Final = "y"
_IN_MENU: Final = (_SAVE_KEY, _TEST_KEY, "n", "z", _REDO_KEY, "c", "m")
"""The tools that the menu lists too, since a pad has too few buttons."""


def _after(choices: Sequence[T], present: T, step: int = 1) -> T:
    return choices[(choices.index(present) + step) % len(choices)]


class _TestFlow(Flow):
    """The flow of a test play. However that ends, it comes straight back to the editor."""

    pause_hint = (phrase("Edit"), (_TEST_KEY, "escape"))

    def __init__(self, play: PlayScreen) -> None:
        self._app = play.app

    def on_press(self, control: str) -> bool:
        if control == _TEST_KEY and control not in self._app.settings.keys.values():
            self._app.pop()
            return True
        return False

    def on_pause(self) -> bool:
        self._app.pop()
        return True

    def end_stage(self) -> None:
        self._app.pop()


class EditorScreen(Screen):
    def __init__(self, app: App, level: Level | None = None, home: Home | None = None) -> None:
        super().__init__(app)
        self.draft = Draft(level or blank_level())
        self.brush = Brush(self.draft)
        self.files = EditorFiles(app, self.draft, home or Home.usual(), self._say)
        self._scene = EditorScene(app, self.brush, lambda: self.files.home.number)
        self._audited: Level | None = None
        self._status, self._status_until = "", 0.0
        self._by_mouse = self._greeted = False
        self._last_test = ""
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self.brush.release()
        self._by_mouse = False
        self.app.mixer.tune(None)
        if self.app.scene is not self._scene:
            self.app.show_scene(self._scene)

    def on_interrupted(self) -> None:
        self._by_mouse = False

    def on_close(self) -> None:
        self.files.close()

    def _say(self, status: str) -> None:
        self._status, self._status_until = status, self.app.now + 3

    def update(self, seconds: float) -> None:
        if not self._greeted:
            self._greeted = True
            self.files.offer_recovery()
        if self._by_mouse and self._scene.scroll_towards_pointer(seconds):
            self.on_point(0, 0)
        if not self.brush.down and self.draft.level is not self._audited:
            self._audited = self.draft.level
            self._scene.findings = audit(self.draft.level)
        self.files.keep_draft()

    def _tools(self) -> list[Tool]:
        brush, draft, rig = self.brush, self.draft, self._scene.rig

        def cycle(owner: object, name: str, choices: Sequence[object]) -> Callable[[], None]:
            return lambda: setattr(owner, name, _after(choices, getattr(owner, name)))

        return [
            Tool(
                "r",
                "x",
                tr("Tool: {name}", name=tr(WORDS[brush.tool])),
                cycle(brush, "tool", TOOLS),
            ),
            Tool(
                "b",
                "y",
                tr("Size: tile") if brush.whole_tiles else tr("Size: cell"),
                cycle(brush, "whole_tiles", (True, False)),
            ),
            Tool(
                "m",
                "",
                tr("Mirror: {name}", name=tr(WORDS[draft.mirror])),
                cycle(draft, "mirror", MIRRORS),
            ),
            Tool(
                "c",
                "",
                tr("View: {name}", name=camera_title(rig.name)),
                lambda: rig.select(_after(("top", "flat"), rig.name)),
            ),
            Tool("z", "back", tr("Undo"), draft.undo),
            Tool(_REDO_KEY, "", tr("Redo"), draft.redo),
            Tool("n", "", tr("Level details"), self._open_details),
            Tool(_TEST_KEY, "", tr("Test play"), self._test),
            Tool(_SAVE_KEY, "", tr("Save"), self.files.save),
            Tool("escape", "start", tr("Menu"), self._open_menu),
        ]

    def _preset(self) -> NamedPreset:
        home = self.files.home
        chosen = self.app.settings.rules
        return usable_preset_for(home.folder.name, home.rules, chosen, self.app.notify)

    def _open_details(self) -> None:
        self.app.push(DetailsScreen(self.app, self.draft, self._preset().values.battle))

    def _test(self) -> None:
        self.files.keep_draft(at_once=True)
        number = self.files.home.number
        level, seed = self.draft.level, random_seed()
        pack, preset = Pack("Test", "", (level,) * number), self._preset()
        scene_type: type[BattleScene]
        if goal_of(level).is_arena:
            game = Game(VERSUS, pack, Setup(number, 2, seed=seed), preset, bots=[1])
            scene_type = VersusScene
        else:
            game = Game(BATTLE, pack, Setup(number, seed=seed), preset)
            scene_type = BattleScene
        if self._last_test:  # a run of tests would push every real game out of the replays
            discard(RECENT.place_for(self._last_test))
        self._last_test = game.id
        self.app.push(PlayScreen(self.app, game, scene_type, _TestFlow, LocalDriver))

    def _open_menu(self) -> None:
        app, files = self.app, self.files
        tools = {tool.key: Item(tool.label, tool.run) for tool in self._tools()}
        self.files.keep_draft(at_once=True)
        entries = [
            *(tools[key] for key in _IN_MENU),
            Item(tr("Export as classic text"), files.export),
            Item(tr("Open…"), files.open),
            Item(tr("New level"), lambda: files.start_new(blank_level())),
            Item(tr("New arena"), self._new_arena),
            Item(tr("Open the pack's folder"), files.reveal),
            Item(tr("Leave the editor"), partial(files.unless_unsaved, app.pop)),
        ]
        app.push(EditorMenu(app, entries))

    def _new_arena(self) -> None:
        self.draft.mirror = MIRRORS[-1]
        self.files.start_new(blank_arena())

    def _name_of(self, control: str) -> str:
        """All pads are one here."""
        if button := pad_button(control):
            return f"pad {button}"
        if not (letter := self.app.devices.shortcut(control)):
            return control
        held = self.app.devices.held
        if letter == "z" and held & {"lshift", "rshift"}:
            return _REDO_KEY
        return _SAVE_KEY if letter == "s" else letter

    def on_press(self, control: str) -> bool:
        name, brush = self._name_of(control), self.brush
        if name.startswith("mouse") and self.app.pointer.hotspot:
            return name != "mouse1"
        if name in (*_PAINTS, *_ERASES):
            on_field = self.draft.level.holds(self._scene.cell_under_pointer() or (-1, -1))
            if on_field or not name.startswith("mouse"):
                brush.press(erase=name in _ERASES)
        elif len(name) == 1 and name in INK_KEYS:
            brush.ink = INKS[INK_KEYS.index(name)]
        elif name in ("pad lb", "pad rb", "q", "e"):
            brush.ink = _after(INKS, brush.ink, 1 if name in ("pad rb", "e") else -1)
        elif name in ("wheel_up", "wheel_down"):
            self._scene.follow_cursor()
            self._scene.rig.zoom(1 if name == "wheel_up" else -1)
        elif tool := next((t for t in self._tools() if name in (t.key, f"pad {t.pad}")), None):
            brush.release()
            tool.run()
        else:
            return False
        return True

    def on_release(self, control: str) -> None:
        if self._name_of(control) in (*_PAINTS, *_ERASES):
            self.brush.release()

    def on_action(self, action: str) -> None:
        if action in FACING_NAMES:
            way, (x, y), step = FACING_NAMES.index(action), self.brush.cursor, self.brush.step
            self._by_mouse = False
            self.brush.move_to((x + DX[way] * step, y + DY[way] * step))
            self._scene.follow_cursor()

    def on_point(self, dx: float, dy: float) -> None:
        self._by_mouse = not self.app.pointer.hotspot
        if self._by_mouse and (cell := self._scene.cell_under_pointer()):
            self.brush.move_to(cell)

    def facts(self) -> object:
        return self._scene.findings[:1], self.app.now < self._status_until, self.draft.unsaved

    def paint(self, canvas: Canvas) -> None:
        panels.paint_inks(canvas, self.brush)
        panels.paint_tools(canvas, self._tools(), self.app.devices.key_label)
        if self.app.now < self._status_until:
            panels.paint_heading(canvas, self._status, palette.GOOD)
        else:
            level = self.draft.level
            details = f"{level.name[:24]} · {level.width}×{level.height}"
            details = tr("{level} · unsaved", level=details) if self.draft.unsaved else details
            panels.paint_heading(canvas, details, palette.TEXT)
        if self._scene.findings:
            widgets.pill(
                canvas,
                describe_finding(self._scene.findings[0]),
                canvas.height - 28,
                palette.DANGER,
            )
        else:
            panels.paint_hints(canvas, self.app.devices)
