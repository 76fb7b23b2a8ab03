"""A tank as an entity, in any game: on the floor, with its shadow and its headlights."""

from math import cos, radians, sin, tau
from typing import Final

from tanks3d.view.diorama import LAMPLIGHT, Diorama
from tanks3d.view.effects.bursts import GOLD
from tanks3d.view.entities.figure import Figure
from tanks3d.view.render.colours import SHADE, rgb
from tanks3d.view.render.fitting import PLAIN_FIT, Fit
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LIGHT, LYING

PLAYER_PAINT: Final = (
    rgb("#ffc524"),
    rgb("#2a7de8"),
    rgb("#35dcc4"),
    rgb("#b3246f"),
    rgb("#5cc232"),
    rgb("#ff7a1f"),
    rgb("#ff9ad0"),
    rgb("#4b4f63"),
)
"""The first four are the seats' own, and differ in lightness as well as in hue."""
ICY: Final = rgb("#8fdcff")
"""The colour of shields and of frost."""
MOST_STARS: Final = 3
RECOIL: Final = 1.9
"""Pixels by which a shot throws the barrel back."""

_PAINTED_SHADOW_OFFSET: Final = (1.6, 0.4)
"""In x and z. With no shadow map, the patch under a tank must itself lean away from the sun."""
_DIZZY_STARS: Final = 3


def player_model(stars: int) -> str:
    """The name of the model, and of the icon, of a player's tank."""
    return f"player{min(stars, MOST_STARS)}"


def draw_dizziness(diorama: Diorama, x: float, z: float, scale: float = 1) -> None:
    """Stars circle over a tank that is stunned."""
    radius = 7 * scale
    height = 13 * scale
    for star in range(_DIZZY_STARS):
        angle = diorama.now * 6 + star * tau / _DIZZY_STARS
        at = (x + radius * cos(angle), height, z + radius * sin(angle))
        diorama.sprites.add(Frame.SPARKLE, at, size=6 * scale, colour=GOLD.last)


class TankModel(Figure):
    fit: Fit | None = PLAIN_FIT

    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "tank", diorama.quality)
        self._diorama = diorama

    def stand(self, x: float, z: float, heading: float) -> None:
        """Call on every frame, in place of `put`."""
        diorama = self._diorama
        self.put(diorama, x, 0, z, heading)
        turn = radians(heading)
        self._draw_shadow(x, z, turn)
        if diorama.theme.dark and not diorama.viewpoints.sparing:
            self._draw_headlights(x, z, turn)

    def _draw_shadow(self, x: float, z: float, turn: float) -> None:
        diorama = self._diorama
        if not diorama.quality.per_pixel:
            offset_x, offset_z = _PAINTED_SHADOW_OFFSET
            x += offset_x
            z += offset_z
        size = 21 * self.enlarged
        diorama.sprites.add(
            Frame.SHADOW, (x, 0.15, z), size, SHADE, alpha=0.5, stance=LYING, turn=turn
        )

    def _draw_headlights(self, x: float, z: float, turn: float) -> None:
        diorama = self._diorama
        length = 54 if diorama.quality.per_pixel else 30
        to_the_nose = 6 * self.enlarged
        ahead = to_the_nose + length / 2
        diorama.sprites.add(
            Frame.BEAM,
            (x + ahead * sin(turn), 0.2, z + ahead * cos(turn)),
            size=length * 0.7,
            colour=LAMPLIGHT,
            alpha=0.55,
            stance=LIGHT,
            glow=1,
            turn=turn,
            length=length,
        )
