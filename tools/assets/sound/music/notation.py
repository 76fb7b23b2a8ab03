"""How a piece is written down.

A score is bars between `|`, each a row of words, and repeats until its section is full.

    f#4, bb3    a pitch                 x           a drum stroke
    R T F O     the chord's root, third, fifth and octave
    1 to 6      the chord's notes, counted upwards from the part's `floor`
    C           the whole chord         -           a rest

`:3` makes a word last three steps. A last `!` stresses it, and a last `?` softens it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, groupby, islice
from typing import NamedTuple

from tools.assets.sound.synth import Signal, key_of

Instrument = Callable[[float, float], Signal]
"""Plays so many hertz for so many seconds, and may ring on."""

_QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
}
_FORCES = {"": 1.0, "!": 1.4, "?": 0.5}
_WORD = re.compile(r"([^:!?]+)(?::(\d+))?([!?]?)")
_CHORD = re.compile(r"([A-G][#b]?)(.*)")


@dataclass(frozen=True)
class Part:
    instrument: Instrument
    decibels: float
    sections: str
    """Those that it plays in, as digits."""
    score: str
    floor: str = "g3"
    """The lowest note that it takes from a chord."""
    pan: float = 0.0
    echo: float = 1.0


@dataclass(frozen=True)
class Piece:
    bar_seconds: float
    steps: int
    """In a bar."""
    sections: Sequence[str]
    """The chords of each. Two in a bar share it equally."""
    parts: Sequence[Part]
    hall: float = 1.4
    """Seconds for which its echo lasts."""
    swing: float = 0.0
    """How late every second step comes, in steps."""

    @property
    def bars(self) -> int:
        return sum(section.count("|") + 1 for section in self.sections)


class Note(NamedTuple):
    step: int
    steps: int
    key: int
    force: float


def harmony(section: str, steps: int) -> list[tuple[int, ...]]:
    """The chord at each step, in semitones above C."""
    chords = []
    for names in map(str.split, section.split("|")):
        for root, quality in (_CHORD.findall(name)[0] for name in names):
            chord = tuple(key_of(root.lower() + "0") + rise for rise in _QUALITIES[quality])
            chords += [chord] * (steps // len(names))
    return chords


def _keys(word: str, chord: tuple[int, ...], floor: int) -> list[int]:
    if word in "RTFO":
        root = floor + (chord[0] - floor) % 12
        return [root + (*chord[:3], chord[0] + 12)["RTFO".index(word)] - chord[0]]
    upper = chord[-3:]  # a seventh would rub against its root, which is left to the bass
    ladder = [key for key in range(floor, floor + 24) if any((key - n) % 12 == 0 for n in upper)]
    return ladder[:3] if word == "C" else [ladder[int(word) - 1]]


def _words(bar: str, steps: int) -> list[tuple[str, int, float]]:
    words = [(word, int(length or 1), _FORCES[mark]) for word, length, mark in
             (_WORD.findall(text)[0] for text in bar.split())]  # fmt: skip
    if sum(length for _, length, _ in words) != steps:
        raise ValueError(f"this bar does not have {steps} steps: {bar}")
    return words


def notes(piece: Piece, part: Part) -> Iterator[Note]:
    start = 0
    floor = key_of(part.floor)
    for number, section in enumerate(piece.sections, 1):
        chords = harmony(section, piece.steps)
        at = 0
        bars = islice(cycle(part.score.split("|")), len(chords) // piece.steps)
        for bar in bars if str(number) in part.sections else ():
            for word, length, force in _words(bar, piece.steps):
                if word == "x" or word[0].islower():
                    yield Note(start + at, length, floor if word == "x" else key_of(word), force)
                elif word != "-":  # it is struck again where the chord changes under it
                    for chord, run in groupby(range(at, at + length), chords.__getitem__):
                        held = list(run)
                        for key in _keys(word, chord, floor):
                            yield Note(start + held[0], len(held), key, force)
                at += length
        start += len(chords)
