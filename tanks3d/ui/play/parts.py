"""The two parts that the play screen holds. Any driver goes with any flow.

A *driver* says where a game runs: on this computer alone, or across a network.
A *flow* says what follows the end of a stage: a tally, the next round, or a result.
"""

from collections.abc import Sequence

from tanks3d.match.runner import Runner
from tanks3d.match.seating import Seating
from tanks3d.rules.game import Opening, Setup
from tanks3d.text import phrase
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.scenes.hud.foot import Foot
from tanks3d.ui.toolkit.canvas import Canvas


class Part:
    """What either part may add to the play screen. By default it adds nothing."""

    def on_press(self, control: str) -> bool:
        """Offered each press before the players' tanks are. True if it is dealt with."""
        return False

    def after_advance(self) -> None:
        """Called on each frame on which the game's clock has run."""

    def pause_items(self) -> Sequence[Item]:
        return ()

    def facts(self) -> object:
        """Whatever `paint` shows that can change without input."""
        return None

    def paint(self, canvas: Canvas) -> None:
        """Paint over the HUD."""


class Driver(Part):
    """Runs the game, and carries out what a flow or a player has decided."""

    runner: Runner
    in_charge: bool
    """Whether this side may restart a stage. A guest may not."""
    pauses_unasked: bool
    """Whether the game pauses when the window loses focus or a pad is pulled out."""
    seats_can_change: bool
    """Whether players may join and leave here between stages."""

    def speed(self, hurry: float) -> float:
        """The game's speed, where 1 is usual. The flow would like it `hurry` times as fast."""
        raise NotImplementedError

    def begin(self, opening: Opening, introduced: bool) -> None:
        """Go on to a new stage, at once or as soon as everyone is ready."""
        raise NotImplementedError

    def start_afresh(self, seating: Seating, setup: Setup) -> None:
        """Replace the game with a new one on the same levels and rules, for these players."""
        raise NotImplementedError

    def count_win(self, seats: Sequence[int]) -> None:
        """Add a match that these seats have won to the evening's score."""
        raise NotImplementedError

    def wins_of(self, seat: int) -> int:
        """How many matches whoever has this seat has won this evening."""
        raise NotImplementedError

    def point_at(self, turn: int) -> None:
        """Show any guests which stop of the map the cursor is on. The game waits meanwhile."""

    @property
    def hosts_choice(self) -> int | None:
        """For a guest, the stop that the host's cursor is on, while the host is on the map."""
        return None

    @property
    def hold_up(self) -> str:
        """Who or what holds the game up, for a screen that hides the game to say."""
        return ""

    def on_press_while_waiting(self, control: str) -> bool:
        """Offered the presses of such a screen. True if one asks to go on without the others."""
        return False

    def choices_after_loss(self, retries: list[Item]) -> list[Item]:
        """Called as a stage is lost. Returns what this side may choose, out of these retries."""
        return retries

    @property
    def way_out(self) -> Item:
        """The last item of each menu that follows a stage."""
        raise NotImplementedError

    def before_update(self) -> None:
        """Called on every frame, even while another screen lies over the game."""

    def after_update(self, seconds: float) -> None:
        """Likewise, once the top screen has had its turn."""


class Flow(Part):
    """Leads from the end of one stage, through its own screens, to the next."""

    banner_seconds = 1.3
    """How long a stage's name is shown before it starts."""
    pause_hint = (phrase("Pause"), ("escape", "pause"))
    """The last row of the card that teaches the controls."""

    @property
    def hurry(self) -> float:
        """How many times faster than usual the game should now go."""
        return 1

    @property
    def has_seen_enough(self) -> bool:
        """Whether a lost stage should end now, without waiting for the rules to end it."""
        return False

    def before_frame(self) -> None:
        """Called on each frame on which the play screen is on top. It may open another screen."""

    def on_pause(self) -> bool:
        """True if the flow has dealt with a wish to pause, so that no pause menu is needed."""
        return False

    def paint_hint(self, canvas: Canvas, foot: Foot) -> None:
        """Paint any advice. It is not called while another screen lies over the game."""

    def end_stage(self) -> None:
        """Show whatever follows the stage. That ends by calling the play screen's `begin`."""
        raise NotImplementedError
