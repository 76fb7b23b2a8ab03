"""Oscillators, noise and envelopes for the sounds."""

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
RATE = 22_050
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_HARMONICS = {
    "sine": [1.0],
    "flute": [1, 0, -1 / 9, 0, 1 / 25],
    "reed": [1, 0, 1 / 3, 0, 1 / 5, 0, 1 / 9],
    "brass": [1, 0.6, 0.45, 0.3, 0.2, 0.12, 0.07],
}


def times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def key_of(name: str) -> int:
    """Semitones above C0, for a name such as `c5`, `f#4` or `bb3`."""
    return _SEMITONES[name[0]] + {"#": 1, "b": -1, "": 0}[name[1:-1]] + 12 * int(name[-1])


def hertz_of(key: int) -> float:
    return float(440 * 2 ** ((key - key_of("a4")) / 12))


def tone(seconds: float, start: float, end: float | None = None, voice: str = "sine") -> Signal:
    """A pitch that glides from `start` to `end` hertz."""
    pitch = np.geomspace(start, end or start, len(times(seconds)))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    overtones = enumerate(_HARMONICS[voice], 1)
    return np.asarray(sum(w * np.sin(n * phase) * (n * pitch < RATE / 2) for n, w in overtones))


def hiss(seconds: float, low: float, high: float, seed: int = 0) -> Signal:
    """Noise between two frequencies. It loops without a click."""
    count = len(times(seconds))
    hertz = np.fft.rfftfreq(count, 1 / RATE) + 1e-9
    band = 1 / (1 + (hertz / high) ** 4) / (1 + (low / hertz) ** 4)
    signal = np.fft.irfft(np.fft.rfft(np.random.RandomState(seed).randn(count)) * band, count)
    return np.asarray(signal / signal.std() / 2)


def struck(signal: Signal, decay: float) -> Signal:
    """A quick attack, then a fall by 1/e every `decay` seconds, ending in silence."""
    t = np.arange(len(signal)) / RATE
    return np.asarray(
        signal * np.exp(-t / decay) * np.minimum(1, np.minimum(t, t[::-1] / 6) / 0.002)
    )


def swell(signal: Signal, rise: float, fall: float) -> Signal:
    """Up from silence over `rise` seconds, and down to it over the last `fall`."""
    t = np.arange(len(signal)) / RATE
    return np.asarray(signal * np.minimum(t / rise, 1) * np.minimum(t[::-1] / fall, 1))


def mix(*layers: Signal | tuple[float, Signal]) -> Signal:
    """A layer may come with the second at which it starts."""
    timed = [layer if isinstance(layer, tuple) else (0.0, layer) for layer in layers]
    total = np.zeros(max(round(start * RATE) + len(signal) for start, signal in timed))
    for start, signal in timed:
        total[round(start * RATE) :][: len(signal)] += signal
    return total


def melody(score: str, pulse: float, voice: str, decay: float = 0.4) -> Signal:
    """Notes such as `c5`, `f#4` or `bb3`, and `-` for a rest; `:3` makes one last three pulses."""
    notes = []
    at = 0.0
    for word in score.split():
        name, _, length = word.partition(":")
        seconds = pulse * float(length or 1)
        if name != "-":
            pitch = hertz_of(key_of(name))
            notes.append((at, struck(tone(seconds * 0.95, pitch, voice=voice), decay)))
        at += seconds
    return mix(np.zeros(round(at * RATE)), *notes)


def drums(pattern: str, pulse: float) -> Signal:
    """`k` is the bass drum, `s` the snare, `t` a light tap and `.` a rest."""
    kit = {
        "k": struck(tone(0.12, 130, 45), 0.06),
        "s": 0.7 * struck(hiss(0.11, 900, 6000), 0.035),
        "t": 0.3 * struck(hiss(0.06, 2000, 7000), 0.018),
    }
    return mix(*((index * pulse, kit[hit]) for index, hit in enumerate(pattern) if hit != "."))


def at_peak(signal: Signal, peak: float) -> Signal:
    return np.asarray(signal / np.abs(signal).max() * peak)
