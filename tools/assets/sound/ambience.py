"""What each theme's land sounds like, as loops."""

from collections.abc import Callable, Iterable

import numpy as np

from tools.assets.sound.music.studio import echo, looped, placed
from tools.assets.sound.synth import RATE, Signal, hiss, mix, swell, times, tone

_SECONDS = 24
Call = tuple[float, float, Signal]
"""Its second, its place from left to right, and its sound."""


def _gusts(seed: int, hertz: float) -> Signal:
    """From 0 to 1, wandering at about that rate."""
    wander = hiss(_SECONDS, hertz / 4, hertz, seed)
    return np.asarray((wander - wander.min()) / np.ptp(wander))


def _wind(low: float, high: float, seed: int, gusty: float = 2, hertz: float = 0.22) -> Signal:
    """Each gust reaches the right ear a little after the left."""
    force = 0.2 + _gusts(seed, hertz) ** gusty
    ears = [
        hiss(_SECONDS, low, high, seed + 50 + n) * np.roll(force, n * RATE // 3) for n in (0, 1)
    ]
    return np.transpose(ears)


def _howl(hertz: float, seed: int) -> Signal:
    """Wind round an edge: a narrow noise whose pitch follows the gusts."""
    force = _gusts(seed, 0.2)
    turns = np.cumsum(hertz * (0.75 + 0.5 * force)) / RATE
    turns *= round(turns[-1]) / turns[-1]
    whistle = np.sin(2 * np.pi * turns) * force**3
    return np.transpose([whistle * hiss(_SECONDS, 1, 35, seed + ear) for ear in (60, 61)])


def _calls(calls: Iterable[Call]) -> Signal:
    sound = np.zeros(((_SECONDS + 4) * RATE, 2))
    for second, pan, call in calls:
        sound[round(second * RATE) :][: len(call)] += placed(call, pan)
    return looped(sound + 0.7 * echo(sound, 1.2), _SECONDS * RATE)


def _song(gap: float, *slides: tuple[float, float, float]) -> Signal:
    """Each slide is its seconds, its first pitch and its last."""
    notes = [tone(*slide) * np.hanning(len(times(slide[0]))) for slide in slides]
    return mix(*((n * gap, note) for n, note in enumerate(notes)))


def _insect(seconds: float, hertz: float, trill: int, chirps: int) -> Signal:
    t = times(seconds)
    wings = np.maximum(np.sin(2 * np.pi * trill * t), 0) ** 2
    chirping = np.maximum(np.sin(2 * np.pi * chirps * t), 0)
    return swell(tone(seconds, hertz) * wings * chirping, seconds / 3, seconds / 3)


def meadow() -> Signal:
    finch = _song(0.085, *((0.06, 4300 - 130 * n, 3200 - 90 * n) for n in range(8)))
    tit = _song(0.19, *[(0.1, 3900, 4000), (0.14, 3000, 2850)] * 3)
    thrush = _song(
        0.21, (0.18, 1900, 2500), (0.12, 2700, 2300), (0.2, 2100, 2900), (0.1, 3400, 3000)
    )
    birds = [
        (1.2, -0.6, 0.7 * thrush), (4.9, 0.7, 0.45 * finch), (9.6, 0.2, 0.35 * tit),
        (12.1, -0.6, 0.5 * thrush[::-1]), (17.3, 0.8, 0.3 * finch), (20.4, -0.2, 0.25 * tit),
    ]  # fmt: skip
    return 0.7 * _wind(120, 600, 1) + 0.2 * _wind(1600, 4200, 1, gusty=3) + _calls(birds)


def desert() -> Signal:
    hawk = _song(0.75, (0.7, 2700, 1900), (0.5, 2500, 1900))
    cicada = swell(hiss(3.5, 4600, 5600) * (1 + tone(3.5, 47)), 1.8, 1.2)
    life = [(6, 0.6, 0.13 * hawk), (14.5, -0.7, 0.09 * cicada)]
    sand = 0.22 * _wind(2200, 6000, 2, gusty=4)
    return _wind(90, 480, 2) + sand + 0.25 * _howl(330, 2) + _calls(life)


def snow() -> Signal:
    howls = 0.55 * _howl(520, 3) + 0.3 * _howl(810, 4)
    return 0.8 * _wind(140, 800, 3, hertz=0.3) + 0.12 * _wind(2500, 7000, 4) + howls


def night() -> Signal:
    owl = _song(0.55, (0.45, 410, 380), (0.2, 390, 400), (0.75, 420, 360))
    life = [
        (0, -0.7, 0.4 * _insect(11, 4300, 32, 2)), (8, 0.7, 0.3 * _insect(12, 4750, 39, 3)),
        (17, -0.2, 0.3 * _insect(10, 3950, 28, 2)), (13.4, 0.4, 0.4 * owl),
    ]  # fmt: skip
    return 0.45 * _wind(90, 380, 5, hertz=0.12) + _calls(life)


AMBIENCE: dict[str, Callable[[], Signal]] = {
    land.__name__: land for land in (meadow, desert, snow, night)
}
