"""The screen between stages on which each person in turn picks an upgrade, or rerolls."""

from collections.abc import Callable, Sequence
from typing import Final

from tanks3d.match.seating import Seating
from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.battle.systems.upgrades import completed_by, fusions_of, fusions_with
from tanks3d.text import tr
from tanks3d.ui.names import colour_of, name_of
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import device_of
from tanks3d.ui.play.results.upgrade_card import CARD_HEIGHT, Buyer, paint_upgrade_card
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes import build_lore
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.holdings import FUSION_TINT, paint_holdings
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.cursor import Cursor, stepped
from tanks3d.ui.toolkit.layout import Layout, columns

REROLL: Final = -1
"""The cursor's place when it is on that button. Its other places are the cards' indexes."""
_FEWEST_CARDS: Final = 3
"""The dialog is wide enough for these, even when fewer are left to offer."""
_CARD_WIDTH: Final = 268
_GAP: Final = 12
_NOTE_HEIGHT: Final = 44
_REROLL_WIDTH: Final = 220
_HOLDINGS_HEIGHT: Final = 72
_ROOM_HEIGHT: Final = CARD_HEIGHT + _NOTE_HEIGHT + _HOLDINGS_HEIGHT + 2 * _GAP
_ROOM_FOR_HINTS: Final = 20
_MOVES: Final = {"left": -1, "right": 1}


class UpgradeChoice(Screen):
    """When all have picked, it closes and calls `then` with each seat's pick."""

    def __init__(
        self,
        play: PlayScreen,
        scene: BattleScene,
        seating: Seating,
        choosers: Sequence[int],
        then: Callable[[dict[int, str]], object],
    ) -> None:
        """`seating` is that of the stage to come, and `choosers` the seats that are asked."""
        super().__init__(play.app)
        self._play = play
        self._players = scene.stage.players
        self._seating = seating
        self._waiting = list(choosers)
        self._then = then
        self._picks: dict[int, str] = {}
        self._call_next()

    def _call_next(self) -> None:
        self._seat = self._waiting.pop(0)
        self._show_offers(rerolled=False)
        self.cursor = Cursor(
            self.app.mixer, self._middle, self._route, self._take, choose_sound=None
        )
        self.wait_for_rest()

    def _show_offers(self, rerolled: bool) -> None:
        campaign = self._play.game.campaign
        self.offers = campaign.offers(self._seat, rerolled)
        self._can_reroll = not rerolled and bool(campaign.offers(self._seat, rerolled=True))

    @property
    def _middle(self) -> int:
        return len(self.offers) // 2

    @property
    def _career(self) -> Career:
        return self._players[self._seat].career

    @property
    def _buyer(self) -> Buyer:
        campaign = self._play.game.campaign
        assert isinstance(campaign, Campaign)
        return Buyer(campaign.stage.rules, self._career, campaign.tank)

    def _route(self, place: int, action: str) -> int | None:
        if place == REROLL:
            return self._middle if action in ("up", "down", *_MOVES) else None
        if action in _MOVES:
            return stepped(place, _MOVES[action], len(self.offers), wraps=True)
        if action in ("up", "down") and self._can_reroll:
            return REROLL
        return None

    def on_press(self, control: str) -> bool:
        """Nobody picks for somebody else, unless that person has no device left to pick with."""
        if self.action_of(control) == "back":
            return False
        devices = self._seating.devices
        if not devices.device_of(self._seat, self.app.devices.pads.plugged):
            return False
        owner = devices.seat_of(device_of(control, self.app.settings))
        return owner not in (None, self._seat)

    def on_action(self, action: str) -> None:
        if action == "back":
            self._play.pause_between_stages()
        else:
            self.cursor.on_action(action)

    def _take(self, place: int) -> None:
        if place == REROLL:
            self._reroll()
        elif place < len(self.offers):  # a card may be clicked just after it has gone
            self._pick(self.offers[place])

    def _reroll(self) -> None:
        """The rules count the reroll as used when one of the new cards is picked."""
        if self._can_reroll:
            self.app.mixer.play("power_up_dropped")
            self._show_offers(rerolled=True)
            self.cursor.place = self._middle
            self.wait_for_rest()

    def _fusions_from(self, name: str) -> list[str]:
        return completed_by(self._buyer.rules, self._career.upgrades, name)

    def _pick(self, name: str) -> None:
        self.app.mixer.play("fusing" if self._fusions_from(name) else "upgrade")
        self._picks[self._seat] = name
        if self._waiting:
            self._call_next()
        else:
            self.app.pop()
            self._then(self._picks)

    @property
    def _title(self) -> str:
        if len(self._play.game.people) > 1:
            return tr("{name}: choose an upgrade", name=name_of(self._seat, self._seating.seats))
        return tr("Choose an upgrade")

    @property
    def _accent(self) -> palette.Tint:
        return palette.PLAYERS[colour_of(self._seat, self._seating.seats[self._seat])]

    def paint(self, canvas: Canvas) -> None:
        count = len(self.offers)
        wanted = max(count, _FEWEST_CARDS) * (_CARD_WIDTH + _GAP) - _GAP + 2 * widgets.PADDING
        width = min(wanted, canvas.width - 2 * palette.MARGIN)
        frame = canvas.centred(width, widgets.dialog_height(_ROOM_HEIGHT))
        frame = frame.moved(down=-_ROOM_FOR_HINTS)
        room = Layout(widgets.dialog(canvas, self._title, frame, self._accent))

        self._paint_cards(canvas, room.top(CARD_HEIGHT, _GAP))
        note = Layout(room.top(_NOTE_HEIGHT, _GAP))
        if self._can_reroll:
            self._paint_reroll(canvas, note.right(_REROLL_WIDTH, _GAP))
        self._paint_note(canvas, note.rest)
        paint_holdings(canvas, room.rest, self._buyer.rules, self._career)
        self._paint_hints(canvas)

    def _paint_cards(self, canvas: Canvas, box: Box) -> None:
        count = len(self.offers)
        row = box.centred(min(count * (_CARD_WIDTH + _GAP) - _GAP, box.width))
        for index, card in enumerate(columns(row, count, _GAP)):
            lit = self._accent if index == self.cursor.place else None
            paint_upgrade_card(canvas, card, self.offers[index], self._buyer, lit)
            self.cursor.hotspot(canvas, card, index)

    def _paint_reroll(self, canvas: Canvas, box: Box) -> None:
        ink = widgets.choice_panel(canvas, box, lit=self.cursor.place == REROLL)
        label = tr("Reroll ({count} left)", count=self._career.rerolls)
        canvas.label(label, box.inset(_GAP, 0), tint=ink)
        self.cursor.hotspot(canvas, box, REROLL)

    def _paint_note(self, canvas: Canvas, box: Box) -> None:
        """Explain the reroll, or the fusion that the card under the cursor is a part of."""
        if self.cursor.place == REROLL:
            widgets.paragraph(
                canvas, tr("Trade these cards for others. There is no way back."), box
            )
            return
        name = self.offers[self.cursor.place]
        rules = self._buyer.rules
        completed = self._fusions_from(name)
        if name in self._career.upgrades:
            return
        fused = len(fusions_of(rules, self._career.upgrades))
        for fusion in (completed or fusions_with(rules, name))[:1]:
            words = build_lore.fusion_card(rules, fusion)
            line = tr("{name}: {about}", name=words.title, about=words.about)
            if fused >= rules.most_fusions:
                line = tr("Your tank has no room for another fused weapon.")
            elif completed and rules.most_fusions < len(rules.fusions):
                counts = {"number": fused + 1, "most": rules.most_fusions}
                line += " " + tr("Fused weapon {number} of {most} at the most.", **counts)
            widgets.paragraph(canvas, line, box, tint=FUSION_TINT if completed else palette.FAINT)

    def _paint_hints(self, canvas: Canvas) -> None:
        left, right, down, choose = self._keys()
        hints = [([left, right], tr("Move")), ([choose], tr("Choose"))]
        if self._can_reroll:
            hints.append(([down], tr("Reroll")))
        widgets.hints(canvas, hints)

    def _keys(self) -> list[str]:
        """The labels of three arrows and of choose. With several people here, the chooser's own."""
        arrows = ("left", "right", "down")
        devices = self.app.devices
        device = self._seating.devices.device_of(self._seat, devices.pads.plugged)
        if len(self._seating.here) < 2 or not device:
            return prompts.for_menu(devices, *arrows, "choose")
        if pad := devices.pads.plugged.get(device):
            return [pad.label(button) for button in (*arrows, "a")]
        return prompts.on_keys(devices, self.app.settings, device, *arrows, "fire")
