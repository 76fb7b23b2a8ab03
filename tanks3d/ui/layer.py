"""What the app asks of each screen on its stack, and of the 3D scene behind them."""

from typing import Protocol, runtime_checkable

from tanks3d.assets import Mod
from tanks3d.ui.toolkit.canvas import Canvas


class Scene(Protocol):
    """The 3D picture behind the screens."""

    def draw(self, seconds: float, running: bool) -> None:
        """Moves the scene on by a frame. Unless it is `running`, only the camera moves."""

    def rebuild(self) -> None:
        """Builds the scene again, because the quality or the mods have changed."""

    def close(self) -> None: ...


@runtime_checkable
class PackScene(Protocol):
    """A scene of a level from some pack, which is shown with that pack's art if it has any."""

    @property
    def art(self) -> Mod | None: ...


class Layer:
    """A screen as the app sees it. Every method has a default that does nothing.

    Only the top screen of the stack is updated and gets input. Screens inherit from `Screen`,
    which adds the app. This class does not know the app, so that the app can import it.
    """

    shows_screen_below = False
    """Whether the screen under this one is painted too, as under a dialog."""
    freezes_scene = False
    """Whether the world stands still while this screen is anywhere on the stack."""
    slides_in = True
    """Whether it moves into its place as it opens."""
    hides_pointer = False
    may_rest = True
    """Whether drawing may slow down and then stop while the player does nothing."""
    deaf_until = 0.0
    """The time before which it gets no presses. See `Screen.wait_for_rest`."""

    def update(self, seconds: float) -> None:
        pass

    def before_update(self) -> None:
        """Called on every screen of the stack, for work that no menu may hold up."""

    def after_update(self, seconds: float) -> None:
        """Called on every screen of the stack, after the top one's `update`."""

    def facts(self) -> object:
        """Whatever `paint` shows that can change without input. A new value means a repaint."""
        return None

    def paint(self, canvas: Canvas) -> None:
        pass

    def paint_live(self, canvas: Canvas) -> None:
        """Paints the few things that move on every frame."""

    def on_press(self, control: str) -> bool:
        """Returns true if it used the press, which otherwise becomes a menu action or a click."""
        return False

    def wait_for_rest(self) -> None:
        """Moves `deaf_until` later. It is called for each press that is dropped."""

    def on_release(self, control: str) -> None:
        pass

    def action_of(self, control: str) -> str:
        """The menu action, such as `choose`, that a key or button means here. Empty if none."""
        return ""

    def on_action(self, action: str) -> None:
        pass

    def on_repeat(self, action: str) -> None:
        """The key of an action is being held."""
        self.on_action(action)

    def on_type(self, letter: str) -> None:
        pass

    def typing_spot(self) -> tuple[float, float] | None:
        """Where the caret is, if this screen takes any text. Only then is an input method on."""
        return None

    def on_point(self, dx: float, dy: float) -> None:
        """The mouse has moved by this much."""

    def on_interrupted(self) -> None:
        """The window has lost focus, or a pad has been pulled out."""

    def on_uncovered(self) -> None:
        """The screen above has gone."""

    def on_close(self) -> None:
        """This screen is leaving the stack, perhaps because the program is ending."""
