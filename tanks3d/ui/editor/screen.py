"""The editor itself: mouse, keys and pad on the field, and a panel at each side."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, TypeVar

from tanks3d.errors import UserError
from tanks3d.levels.ours.checks import check_playable
from tanks3d.rules.battle.audit import audit
from tanks3d.rules.buttons import DX, DY, FACING_NAMES
from tanks3d.rules.level import Level
from tanks3d.storage.files import discard
from tanks3d.storage.presets import NamedPreset, usable_preset_for
from tanks3d.storage.shelves import RECENT
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.editor import panels
from tanks3d.ui.editor.brush import FAMILIES, INKS, TOOLS, Brush
from tanks3d.ui.editor.details import DetailsScreen
from tanks3d.ui.editor.draft import PHASES, Draft, blank_arena, blank_level
from tanks3d.ui.editor.files import EditorFiles
from tanks3d.ui.editor.home import Home
from tanks3d.ui.editor.menus import EditorMenu
from tanks3d.ui.editor.panels import INK_KEYS, Tool
from tanks3d.ui.editor.scene import EditorScene
from tanks3d.ui.editor.shapes import BOTH_WAYS, MIRRORS
from tanks3d.ui.editor.trial import TEST_KEY, trial_screen
from tanks3d.ui.library.words import WORDS, describe_finding
from tanks3d.ui.platform.actions import pad_button
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.view.cameras.rig import camera_title

T = TypeVar("T")
_PAINTS: Final = ("mouse1", "space", "enter", "pad a")
_ERASES: Final = ("mouse3", "delete", "backspace", "pad b")
_INK_STEPS: Final = {"q": -1, "pad lb": -1, "e": 1, "pad rb": 1}
_ZOOMS: Final = {"wheel_up": 1, "wheel_down": -1}
_SAVE_KEY: Final = "f2"
_UNDO_KEY: Final = "z"
_REDO_KEY: Final = "y"
_DETAILS_KEY: Final = "n"
_VIEW_KEY: Final = "c"
_MIRROR_KEY: Final = "m"
_PHASE_KEY: Final = "p"
_IN_MENU: Final = (
    _SAVE_KEY,
    TEST_KEY,
    _DETAILS_KEY,
    _UNDO_KEY,
    _REDO_KEY,
    _VIEW_KEY,
    _MIRROR_KEY,
    _PHASE_KEY,
)
"""The tools that the menu lists too, since a pad has too few buttons."""
_VIEWS: Final = ("top", "flat")
_STATUS_SECONDS: Final = 3
_LONGEST_NAME_SHOWN: Final = 24


def _after(choices: Sequence[T], present: T, step: int = 1) -> T:
    """The next choice, going round from the last to the first."""
    return choices[(choices.index(present) + step) % len(choices)]


def _cycling(owner: object, attribute: str, choices: Sequence[object]) -> Callable[[], None]:
    """A function that moves an attribute on to its next choice."""
    return lambda: setattr(owner, attribute, _after(choices, getattr(owner, attribute)))


class EditorScreen(Screen):
    """Turns input into strokes of the brush, and keeps the warnings about the level up to date."""

    def __init__(self, app: App, level: Level | None = None, home: Home | None = None) -> None:
        super().__init__(app)
        self.draft = Draft(level or blank_level())
        self.brush = Brush(self.draft)
        self.files = EditorFiles(app, self.draft, home or Home.usual(), self._say)
        self._scene = EditorScene(app, self.brush, lambda: self.files.home.number)
        self._checked_level: Level | None = None
        self._preset: NamedPreset | None = None
        """The rules that it is checked by, which are not read again for every stroke."""
        self._flaw = ""
        """Why the level cannot be played at all, if it cannot."""
        self._status = ""
        self._status_until = 0.0
        self._warnings: list[str] = []
        self._level_spoken_of = self.draft.level
        """The status and the warnings go as soon as the level is another."""
        self._follows_mouse = False
        self._has_offered_recovery = False
        self._last_test_game = ""
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self.brush.release()
        self._follows_mouse = False
        self.app.mixer.tune(None)
        self._checked_level = None
        self._preset = None  # a menu may have opened a level from another pack
        if self.app.scene is not self._scene:
            self.app.show_scene(self._scene)

    def on_interrupted(self) -> None:
        self._follows_mouse = False

    def on_close(self) -> None:
        self.files.close()

    def _say(self, status: str) -> None:
        self._status = status
        self._status_until = self.app.now + _STATUS_SECONDS
        self._level_spoken_of = self.draft.level

    def _warn(self, warning: str) -> None:
        self.app.notify(warning)
        self._warnings.append(warning)
        self._level_spoken_of = self.draft.level

    def _take_back_messages(self) -> None:
        self._status_until = 0.0
        while self._warnings:
            self.app.notices.withdraw(self._warnings.pop())

    def update(self, seconds: float) -> None:
        if self.draft.level is not self._level_spoken_of:
            self._take_back_messages()
        if not self._has_offered_recovery:
            self._has_offered_recovery = True
            self.files.offer_recovery()
        if self._follows_mouse and self._scene.scroll_towards_pointer(seconds):
            self.on_point(0, 0)  # another cell is under the pointer now
        if not self.brush.down and self.draft.level is not self._checked_level:
            self._check_level()
        self.files.keep_draft()

    def _check_level(self) -> None:
        level = self.draft.level
        self._preset = self._preset or self._read_preset()
        kinds = self._preset.values.battle.enemies
        self._checked_level = level
        self._scene.findings = audit(level, kinds)
        try:
            check_playable(level, kinds)
            self._flaw = ""
        except UserError as error:
            self._flaw = str(error)

    def _read_preset(self) -> NamedPreset:
        """The rules that the level is played by: its pack's, or else those the player chose."""
        home = self.files.home
        chosen = self.app.settings.rules
        return usable_preset_for(home.folder.name, home.rules, chosen, self.app.notify)

    def _tools(self) -> list[Tool]:
        """The right panel's buttons."""
        brush = self.brush
        draft = self.draft
        tool_label = tr("Tool: {name}", name=tr(WORDS[brush.tool]))
        size_label = tr("Size: tile") if brush.whole_tiles else tr("Size: cell")
        mirror_label = tr("Mirror: {name}", name=tr(WORDS[draft.mirror]))
        view_label = tr("View: {name}", name=camera_title(self._scene.rig.name))
        tools = [
            Tool("r", "x", tool_label, _cycling(brush, "tool", TOOLS)),
            Tool("b", "y", size_label, _cycling(brush, "whole_tiles", (True, False))),
            Tool(_MIRROR_KEY, "", mirror_label, _cycling(draft, "mirror", MIRRORS)),
            Tool(_VIEW_KEY, "", view_label, self._change_view),
            Tool(_UNDO_KEY, "back", tr("Undo"), draft.undo),
            Tool(_REDO_KEY, "", tr("Redo"), draft.redo),
            Tool(_DETAILS_KEY, "", tr("Level details"), self._open_details),
            Tool(TEST_KEY, "", tr("Test play"), self._test),
            Tool(_SAVE_KEY, "", tr("Save"), self.files.save),
            Tool("escape", "start", tr("Menu"), self._open_menu),
        ]
        if draft.has_phases:
            phase_label = tr("Boss's phase: {number}", number=draft.phase)
            tools.insert(0, Tool(_PHASE_KEY, "", phase_label, _cycling(draft, "phase", PHASES)))
        return tools

    def _change_view(self) -> None:
        rig = self._scene.rig
        rig.select(_after(_VIEWS, rig.name))

    def _open_details(self) -> None:
        rules = self._read_preset().values.battle
        self.app.push(DetailsScreen(self.app, self.draft, rules, self._warn))

    def _test(self) -> None:
        self.files.keep_draft(at_once=True)
        screen = trial_screen(self.app, self.draft.level, self.files.home, self._read_preset())
        if self._last_test_game:  # a run of tests would push every real game out of the replays
            discard(RECENT.place_for(self._last_test_game))
        self._last_test_game = screen.game.id
        self.app.push(screen)

    def _open_menu(self) -> None:
        files = self.files
        files.keep_draft(at_once=True)
        tools = {tool.key: Item(tool.label, tool.run) for tool in self._tools()}
        entries = [
            *(tools[key] for key in _IN_MENU if key in tools),
            Item(tr("Export as classic text"), files.export),
            Item(tr("Open…"), files.open),
            Item(tr("New level"), lambda: files.start_new(blank_level())),
            Item(tr("New arena"), self._new_arena),
            Item(tr("Open the pack's folder"), files.reveal),
            Item(tr("Leave the editor"), partial(files.unless_unsaved, self.app.pop)),
        ]
        self.app.push(EditorMenu(self.app, entries))

    def _new_arena(self) -> None:
        self.draft.mirror = BOTH_WAYS
        self.files.start_new(blank_arena())

    def _name_of(self, control: str) -> str:
        """The editor's name for a control. All pads are one, and Ctrl+S is the key that saves."""
        if button := pad_button(control):
            return f"pad {button}"
        letter = self.app.devices.shortcut(control)
        is_shifted = bool(self.app.devices.held & {"lshift", "rshift"})
        if letter == "s":
            return _SAVE_KEY
        if letter == _UNDO_KEY and is_shifted:
            return _REDO_KEY
        return letter or control

    def on_press(self, control: str) -> bool:
        name = self._name_of(control)
        if name.startswith("mouse") and self.app.pointer.hotspot:
            return name != "mouse1"  # which is left to click the button
        if name in _PAINTS or name in _ERASES:
            if not name.startswith("mouse") or self._is_pointer_on_field():
                self.brush.press(erase=name in _ERASES)
        elif len(name) == 1 and name in INK_KEYS:
            self.brush.choose(FAMILIES[INK_KEYS.index(name)])
        elif name in _INK_STEPS:
            self.brush.ink = _after(INKS, self.brush.ink, _INK_STEPS[name])
        elif name in _ZOOMS:
            self._scene.follow_cursor()
            self._scene.rig.zoom(_ZOOMS[name])
        else:
            return self._run_tool(name)
        return True

    def _is_pointer_on_field(self) -> bool:
        cell = self._scene.cell_under_pointer()
        return cell is not None and self.draft.level.holds(cell)

    def _run_tool(self, name: str) -> bool:
        """Run the tool that has this key or button. Returns whether there is one."""
        for tool in self._tools():
            if name in (tool.key, f"pad {tool.pad}"):
                self.brush.release()
                tool.run()
                return True
        return False

    def on_release(self, control: str) -> None:
        if self._name_of(control) in (*_PAINTS, *_ERASES):
            self.brush.release()

    def on_action(self, action: str) -> None:
        """The arrows move the cursor."""
        if action not in FACING_NAMES:
            return
        facing = FACING_NAMES.index(action)
        x, y = self.brush.cursor
        step = self.brush.step
        self._follows_mouse = False
        self.brush.move_to((x + DX[facing] * step, y + DY[facing] * step))
        self._scene.follow_cursor()

    def on_point(self, dx: float, dy: float) -> None:
        self._follows_mouse = not self.app.pointer.hotspot
        cell = self._scene.cell_under_pointer()
        if self._follows_mouse and cell:
            self.brush.move_to(cell)

    @property
    def _shows_status(self) -> bool:
        return self.app.now < self._status_until

    def facts(self) -> object:
        return self._scene.findings[:1], self._flaw, self._shows_status, self.draft.unsaved

    def paint(self, canvas: Canvas) -> None:
        panels.paint_inks(canvas, self.brush)
        panels.paint_tools(canvas, self._tools(), self.app.devices.key_label)
        if self._shows_status:
            panels.paint_heading(canvas, self._status, palette.GOOD)
        else:
            panels.paint_heading(canvas, self._heading(), palette.TEXT)
        if self._flaw:
            panels.paint_warning(canvas, tr("It cannot be played yet. {fault}", fault=self._flaw))
        elif self._scene.findings:
            panels.paint_warning(canvas, describe_finding(self._scene.findings[0]))
        else:
            panels.paint_hints(canvas, self.app.devices)

    def _heading(self) -> str:
        level = self.draft.level
        heading = f"{level.name[:_LONGEST_NAME_SHOWN]} · {level.width}×{level.height}"
        if self.draft.phase > 1:
            heading += " · " + tr("Boss's phase: {number}", number=self.draft.phase)
        return tr("{level} · unsaved", level=heading) if self.draft.unsaved else heading
