"""Watching a network game from no seat, through the eyes of one player at a time."""

from typing import Final

from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Outcome
from tanks3d.text import tr
from tanks3d.ui.names import name_of
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.play.screen import PlayScreen

_STEPS: Final = {"left": -1, "right": 1}
_TICKS_TO_PICK_A_SIDE: Final = 3 * TICKS_PER_SECOND


class Onlooker:
    """Says whose view a watcher has. Left and right change it.

    Among rivals a watcher keeps to one side for the round, or could tell where the other hides.
    """

    def __init__(self, play: PlayScreen) -> None:
        self._play = play
        self._seat = 0

    @property
    def seat(self) -> int:
        """The seat that is followed."""
        seated = self._play.game.forecast.seated
        return self._seat if self._seat in seated else seated[0]

    @property
    def name(self) -> str:
        return name_of(self.seat, self._play.game.seats)

    def _seats_to_follow(self) -> list[int]:
        game = self._play.game
        stage = game.shown
        assert isinstance(stage, Stage)
        seats = list(game.forecast.seated)
        if stage.tick < _TICKS_TO_PICK_A_SIDE or stage.outcome is not Outcome.UNFINISHED:
            return seats
        team = stage.players[self.seat].team
        return [seat for seat in seats if stage.players[seat].team == team]

    def on_press(self, control: str) -> bool:
        """True if the press was for this."""
        play = self._play
        action = play_action(control, play.app.settings).action
        if action not in _STEPS:
            return False
        seats = self._seats_to_follow()
        if len(seats) == 1 and len(play.game.forecast.seated) > 1:
            play.say(tr("You can change sides as the next round begins"))
        following = seats.index(self.seat) + _STEPS[action]
        self._seat = seats[following % len(seats)]
        play.scene.rig.ease()
        return True
