"""From a written piece to stereo sound."""

from functools import cache

import numpy as np

from tools.assets.sound.music.notation import Instrument, Part, Piece, notes
from tools.assets.sound.synth import RATE, Signal, hertz_of, hiss, times

_RING_ON = 4.0
"""Seconds left for the last notes and their echo."""
_ECHO = 0.4
_KNEE = 0.52
_CEILING = 0.76
"""Encoding overshoots a little, and the mixer counts on 0.9."""


def placed(signal: Signal, pan: float) -> Signal:
    angle = (pan + 1) * np.pi / 4
    return np.outer(signal, (np.cos(angle), np.sin(angle)))


def echo(sound: Signal, seconds: float) -> Signal:
    """What a hall gives back. It wraps round from the end to the start, as a loop needs."""
    t = times(seconds)
    onset = np.clip((t - 0.015) / 0.03, 0, 1)
    sides = [
        onset * hiss(seconds, 220, 1800, seed) * 1e-3 ** (t / seconds)
        + onset * hiss(seconds, 1800, 5000, seed + 2) * 1e-6 ** (t / seconds)
        for seed in (0, 1)
    ]
    response = np.fft.rfft(np.transpose(sides), len(sound), axis=0)
    response /= np.sqrt(np.sum(np.square(sides)) * 2)
    return np.fft.irfft(np.fft.rfft(sound, axis=0) * response, len(sound), axis=0)


def looped(sound: Signal, length: int) -> Signal:
    """Whatever sounds past the end is heard at the start."""
    loop = sound[:length].copy()
    loop[: len(sound) - length] += sound[length:]
    return loop


def mastered(sound: Signal, decibels: float) -> Signal:
    """At that mean power, with its few highest peaks rounded off."""
    sound = sound * 10 ** (decibels / 20) / np.sqrt(np.mean(sound**2))
    room = _CEILING - _KNEE
    over = np.maximum(np.abs(sound) - _KNEE, 0)
    return np.asarray(sound - np.sign(sound) * (over - room * np.tanh(over / room)))


@cache
def _played(instrument: Instrument, key: int, seconds: float) -> Signal:
    sound = instrument(hertz_of(key), seconds)
    return np.asarray(sound / np.sqrt(np.sum(sound[: RATE // 2] ** 2) / min(len(sound), RATE // 2)))


def _bar_length(piece: Piece) -> int:
    """In whole samples, so that layers of different lengths keep in step for ever."""
    return round(piece.bar_seconds * RATE)


def track(piece: Piece, part: Part, bars: int) -> Signal:
    """One part alone, played with a slightly uneven hand."""
    step = _bar_length(piece) / piece.steps
    dice = np.random.RandomState(piece.parts.index(part))
    sound = np.zeros(bars * _bar_length(piece) + round(_RING_ON * RATE))
    for note in notes(piece, part):
        if note.step < bars * piece.steps:
            played = _played(part.instrument, note.key, note.steps * step / RATE)
            start = (note.step + note.step % 2 * piece.swing) * step + dice.uniform(0, 0.006) * RATE
            sound[round(start) :][: len(played)] += played * note.force * dice.uniform(0.88, 1.08)
    return placed(sound * 10 ** (part.decibels / 20), part.pan)


def performed(piece: Piece, bars: int) -> Signal:
    """Its first bars, left to ring."""
    dry = np.zeros((1, 2))
    sent = np.zeros((1, 2))
    for part in piece.parts:
        sound = track(piece, part, bars)
        dry = dry + sound
        sent = sent + sound * part.echo
    return dry + _ECHO * echo(sent, piece.hall)


def loop(piece: Piece, bars: int) -> Signal:
    return looped(performed(piece, bars), bars * _bar_length(piece))
