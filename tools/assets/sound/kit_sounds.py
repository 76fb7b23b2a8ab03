"""The sounds of upgrades and fusions, each with the peak level at which it is stored."""

from tools.assets.sound.sound_designs import blast, clang, crumble, horn
from tools.assets.sound.synth import Signal, hiss, melody, mix, struck, swell, tone


def _crackle(seconds: float) -> Signal:
    """Noise that is chopped up, as by a spark."""
    return struck(hiss(seconds, 1800, 8000) * (1 + tone(seconds, 70, 45, "reed")), seconds / 3)


def _railgun() -> Signal:
    """A crack, a falling whine, and the rails ringing."""
    whine = struck(tone(0.7, 4200, 110, "brass"), 0.14)
    return mix(whine, struck(hiss(0.08, 1500, 9000), 0.02), blast(0.5, 70), 0.4 * clang(1860, 0.16))


def _dragon() -> Signal:
    roar = swell(hiss(0.42, 90, 900) * (1 + 0.5 * tone(0.42, 31)), 0.04, 0.3)
    return mix(
        roar, 0.3 * swell(hiss(0.4, 1500, 5000, 1), 0.08, 0.25), 0.5 * horn(0.35, 62, bend=0.8)
    )


def _blizzard() -> Signal:
    """Breaking glass over a gust."""
    pitches = (3520, 2640, 4190, 3130, 4700, 2350)
    splinters = [(0.045 * n, clang(hertz, 0.07)) for n, hertz in enumerate(pitches)]
    return mix(*splinters, 0.7 * swell(hiss(0.7, 900, 3200), 0.1, 0.55))


def _tempest() -> Signal:
    rumble = struck(hiss(1.3, 30, 240) * (1 + 0.6 * tone(1.3, 9, 4)), 0.45)
    return mix(_crackle(0.22), (0.04, 1.4 * rumble), (0.1, 0.4 * _crackle(0.3)))


def _hornets() -> Signal:
    """Four buzzes that rise one after another."""
    buzzes = [
        (0.05 * n, struck(tone(0.45, 190 + 24 * n, 420 + 40 * n, "brass"), 0.2)) for n in range(4)
    ]
    return mix(*buzzes, struck(hiss(0.4, 1200, 5000), 0.12))


def _fusing() -> Signal:
    """Two hammer blows, and a chord."""
    fanfare = melody("d5 f#5 a5 d6:5", 0.08, "brass", 0.4)
    return mix(
        clang(420, 0.08),
        (0.16, clang(560, 0.1)),
        (0.32, 0.6 * fanfare),
        (0.56, horn(0.9, 147, 220, 370)),
    )


def kits() -> dict[str, tuple[Signal, float]]:
    return {
        "railgun": (_railgun(), 0.9),
        "dragon": (_dragon(), 0.6),
        "blizzard": (_blizzard(), 0.55),
        "tempest": (_tempest(), 0.85),
        "meteor": (swell(hiss(0.4, 300, 2400) + 0.6 * tone(0.4, 900, 240), 0.3, 0.03), 0.4),
        "juggernaut": (
            mix(1.4 * blast(1, 52), 0.5 * clang(98, 0.2), (0.12, 0.5 * crumble())),
            0.95,
        ),
        "hornets": (_hornets(), 0.55),
        "halo": (mix(melody("b5 f#6 b6:4", 0.035, "sine", 0.2), 0.4 * clang(2480, 0.05)), 0.55),
        "arc": (_crackle(0.2), 0.45),
        "drone": (struck(tone(0.1, 1700, 620, "flute"), 0.04), 0.4),
        "fusing": (_fusing(), 0.8),
    }
