"""The band. Each plays one note; the studio evens out their loudness."""

from collections.abc import Iterable, Sequence

import numpy as np

from tools.assets.sound.synth import RATE, Signal, hiss, mix, struck, swell, times, tone

_HIGHEST = RATE * 0.42


def _ringing(
    hertz: float, seconds: float, partials: Iterable[tuple[float, float, float]]
) -> Signal:
    """Each partial is a multiple of the pitch, its strength, and the seconds that it rings."""
    t = times(seconds)
    waves = (
        strength * np.sin(2 * np.pi * hertz * ratio * t) * np.exp(-t / decay)
        for ratio, strength, decay in partials
        if hertz * ratio < _HIGHEST
    )
    return swell(mix(*waves), 0.003, min(0.15, seconds / 3))


def _string(hertz: float, seconds: float, decay: float, mellow: float, place: float) -> Signal:
    """Plucked at a `place` along it. The higher a partial is, the sooner it dies."""
    partials = (
        (n, np.sin(np.pi * n * place) / n**mellow, decay / (0.6 + 0.4 * n)) for n in range(1, 15)
    )
    return _ringing(hertz, seconds, partials)


def _held(
    hertz: float, seconds: float, harmonics: Sequence[float], rise: float, vibrato: float
) -> Signal:
    """Blown or bowed: it brightens as it speaks, and its vibrato comes late."""
    fall = min(2 * rise + 0.04, 0.45)
    t = times(seconds + fall / 2)
    waver = vibrato * np.sin(2 * np.pi * (4.7 + hertz % 0.9) * t) * np.clip(2.5 * t - 0.4, 0, 1)
    phase = 2 * np.pi * hertz * np.cumsum(1 + waver) / RATE + hertz
    breath = swell(0.7 + 0.3 * np.exp(-t / 0.6), rise, fall)
    return mix(
        *(
            strength * np.sin(n * phase) * breath ** (1 + 0.2 * (n - 1))
            for n, strength in enumerate(harmonics, 1)
            if n * hertz < _HIGHEST
        )
    )


def _section(hertz: float, seconds: float, brightness: float, rise: float) -> Signal:
    """A leader and two fainter players, a little out of tune with one another."""
    harmonics = [1 / n / (1 + (n * hertz / brightness) ** 2) for n in range(1, 15)]
    players = ((1, 1), (0.9965, 0.4), (1.0043, 0.4))
    return mix(*(w * _held(hertz * off, seconds, harmonics, rise, 0.002) for off, w in players))


def flute(hertz: float, seconds: float) -> Signal:
    pipe = _held(hertz, seconds, (1, 0.3, 0.13, 0.04, 0.02), 0.035, 0.005)
    air = hiss(len(pipe) / RATE, hertz * 1.5, hertz * 4)
    return pipe + 0.07 * struck(air, 0.25)


def clarinet(hertz: float, seconds: float) -> Signal:
    return _held(hertz, seconds, (1, 0.06, 0.45, 0.07, 0.2, 0.04, 0.06), 0.03, 0.002)


def duduk(hertz: float, seconds: float) -> Signal:
    return _held(hertz, seconds, (1, 0.5, 0.4, 0.14, 0.1, 0.04), 0.07, 0.008)


def horn(hertz: float, seconds: float) -> Signal:
    return _held(hertz, seconds, (1, 0.65, 0.35, 0.17, 0.08, 0.03), 0.06, 0.001)


def brass(hertz: float, seconds: float) -> Signal:
    return _section(hertz, seconds * 0.85, 2600, 0.025)


def strings(hertz: float, seconds: float) -> Signal:
    return _section(hertz, seconds, 1300, 0.3)


def spiccato(hertz: float, seconds: float) -> Signal:
    return struck(_section(hertz, seconds * 0.8, 2200, 0.008), 0.16)


def tremolo(hertz: float, seconds: float) -> Signal:
    bowed = _section(hertz, seconds, 2400, 0.25)
    return bowed * (1 + 0.45 * tone(len(bowed) / RATE, 11))


def guitar(hertz: float, seconds: float) -> Signal:
    return _string(hertz, seconds + 0.2, 0.7, 1.35, 0.21)


def harp(hertz: float, seconds: float) -> Signal:
    return _string(hertz, seconds + 0.5, 0.55, 1.8, 0.36)


def oud(hertz: float, seconds: float) -> Signal:
    pair = [_string(hertz * off, seconds + 0.1, 0.6, 1.05, 0.14) for off in (1, 1.003)]
    return pair[0] + 0.5 * pair[1]


def bass(hertz: float, seconds: float) -> Signal:
    """With enough overtones to be heard from a laptop."""
    return _string(hertz, seconds + 0.03, 0.8, 1.45, 0.19)


def marimba(hertz: float, seconds: float) -> Signal:
    return _ringing(hertz, 0.7, ((1, 1, 0.2), (4, 0.3, 0.045), (9.9, 0.06, 0.015)))


def celesta(hertz: float, seconds: float) -> Signal:
    partials = ((1, 1, 0.6), (2, 0.16, 0.3), (4, 0.1, 0.13), (6.27, 0.04, 0.04))
    return _ringing(hertz, seconds + 0.45, partials)


def vibraphone(hertz: float, seconds: float) -> Signal:
    bar = _ringing(hertz, seconds + 0.2, ((1, 1, 1.1), (4, 0.22, 0.25), (10, 0.03, 0.04)))
    return bar * (1 + 0.22 * tone(seconds + 0.2, 4.4))


def electric_piano(hertz: float, seconds: float) -> Signal:
    t = times(seconds + 0.12)
    phase = 2 * np.pi * hertz * t
    tine = np.sin(phase + (0.35 + 1.1 * np.exp(-t / 0.22)) * np.sin(phase))
    return swell(tine * np.exp(-t / 1.1), 0.004, 0.12)


def timpani(hertz: float, seconds: float) -> Signal:
    skin = _ringing(hertz, 0.8, ((1, 1, 0.26), (1.5, 0.5, 0.18), (2, 0.4, 0.13), (2.44, 0.2, 0.07)))
    return mix(skin, 0.5 * struck(hiss(0.1, 100, 900), 0.02))


def hand_drum(hertz: float, seconds: float) -> Signal:
    skin = _ringing(hertz, 0.35, ((1, 1, 0.08), (1.59, 0.4, 0.04), (2.3, 0.3, 0.025)))
    return mix(skin, 0.5 * struck(hiss(0.05, hertz * 3, hertz * 12), 0.009))


def kick(hertz: float, seconds: float) -> Signal:
    return mix(struck(tone(0.22, 105, 42), 0.06), 0.2 * struck(hiss(0.03, 300, 1800), 0.006))


def snare(hertz: float, seconds: float) -> Signal:
    return mix(struck(hiss(0.2, 1100, 6500), 0.045), 0.5 * struck(tone(0.1, 230, 180), 0.025))


def brush(hertz: float, seconds: float) -> Signal:
    return swell(struck(hiss(0.3, 1500, 6000, 1), 0.07), 0.01, 0.05)


def rim(hertz: float, seconds: float) -> Signal:
    return _ringing(520, 0.1, ((1, 1, 0.016), (2.4, 0.7, 0.01), (3.7, 0.4, 0.006)))


def shaker(hertz: float, seconds: float) -> Signal:
    return swell(struck(hiss(0.12, 4800, 8500, 2), 0.025), 0.012, 0.03)


def jingles(hertz: float, seconds: float) -> Signal:
    """Sleigh bells, or a tambourine."""
    dice = np.random.RandomState(3)
    bells = [
        (dice.uniform(0, 0.035), struck(tone(0.3, dice.uniform(4200, 8600)), 0.05))
        for _ in range(24)
    ]
    return mix(*bells, 2 * struck(hiss(0.15, 5000, 9000), 0.04))


def cymbal(hertz: float, seconds: float) -> Signal:
    return mix(struck(hiss(2, 3200, 8500, 4), 0.5), 0.5 * struck(hiss(1, 900, 3500, 5), 0.15))
