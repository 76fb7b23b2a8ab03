"""Meadow: a country march in G major, in twelve-eight."""

from dataclasses import replace

from tools.assets.sound.music import instruments as band
from tools.assets.sound.music.notation import Part, Piece

_VERSE = "G | C G | Em | Am D | G | C Am | G D | G"
_BRIDGE = "Em | Bm | C | G | Am | Em | F C | D"

_TUNE = """
    b4:3 d5:2 e5 d5:4 g4 a4     | c5:2 e5 g5:2 e5 d5:5 -     | b4:3 e5:2 f#5 g5:3 f#5 e5 b4 |
    c5:2 b4 a4:2 e5 d5:3 - f#4 a4 | b4:3 d5:2 e5 d5:3 g5:2 d5 | e5:2 g5 e5:2 d5 c5:3 a4:2 c5 |
    b4:2 d5 g4:2 b4 a4:3 f#4:2 a4 | g4:8 -:4"""
_ANSWER = """
    g5:5 f#5 e5:3 b4:3          | d5:3 f#5:3 b4:5 -          | e5:5 d5 c5:3 g4:3 |
    b4:3 d5:3 g4:3 - a4 b4      | c5:3 e5:2 c5 a5:4 g5 e5    | g5:3 e5:2 d5 b4:5 - |
    a4:2 c5 f5:3 e5:2 c5 g4:3   | a4:3 d5:2 e5 f#5:3 -:3"""
_DANCE = """
    g4 b4 d5 g5:2 d5 b4:2 d5 g4:3 | e5 c5 g4 e5:3 d5 b4 g4 d5:3 | e4 g4 b4 e5:2 b4 g4:2 b4 e5:3 |
    e5 c5 a4 c5:3 d5 a4 f#4 a4:3  | g4 b4 d5 g5:2 a5 b5:2 g5 d5:3 | g5 e5 c5 g5:3 e5 c5 a4 e5:3 |
    d5:2 b4 d5:2 g5 f#5:2 d5 a4:2 f#5 | g5:3 d5:3 g4:3 -:3"""
_SLOW_ANSWER = """
    b3:3 e4:3 g4:6  | f#4:6 d4:3 b3:3 | c4:3 e4:3 g4:5 a4 | b4:6 g4:4 -:2 |
    a4:6 e4:3 c4:3  | e4:3 g4:3 b4:5 - | c5:3 a4:3 g4:3 e4:3 | f#4:3 e4:2 f#4 d4:4 -:2"""
_CALLS = """
    -:6 d5:2 e5 d5:3 | -:12 | -:6 g5:2 f#5 e5:3 | -:12 |
    -:6 d5:2 e5 g5:3 | -:12 | b4:6 a4:6 | g4:6 -:6"""
_UNDERNEATH = """
    b3:6 e4:6 | d4:6 f#4:6 | g4:6 e4:6 | d4:10 -:2 |
    e4:6 c4:6 | b3:6 g4:6 | f4:6 e4:6 | d4:9 -:3"""

CALM = Piece(
    bar_seconds=2.2,
    steps=12,
    sections=(_VERSE, _BRIDGE) * 3,
    parts=(
        Part(band.flute, -3, "1", _TUNE, pan=0.1),
        Part(band.flute, -4, "26", _ANSWER, pan=0.1),
        Part(band.marimba, -5, "3", _DANCE, pan=0.2),
        Part(band.clarinet, -4, "4", _SLOW_ANSWER, pan=-0.1),
        Part(band.flute, -7, "5", _CALLS, pan=0.3, echo=1.8),
        Part(band.horn, -9, "6", _UNDERNEATH, pan=-0.3),
        Part(band.guitar, -12, "13", "-:2 C? C:2 C? -:2 C? C:2 -", pan=-0.45),
        Part(band.guitar, -9, "246", "1 2 3 4 3 2 1 2 3 4 3 2", pan=-0.45),
        Part(band.harp, -8, "5", "1 3 4 5:2 3 2 3 4 6:2 4", pan=-0.25),
        Part(band.strings, -17, "25", "C:12", floor="b3", pan=0.45),
        Part(band.strings, -21, "46", "C:12", floor="g4", pan=0.45),
        Part(band.bass, -2, "12346", "R:3 F:2 - R:3 F:2 R? | R:3 -:2 R? R:3 O:2 F?", "d2", echo=0),
        Part(band.bass, -3, "5", "R:6 R:6?", "d2", echo=0),
        Part(band.kick, -7, "12346", "x:6 x:6", echo=0),
        Part(band.brush, -14, "12346", "-:3 x:6 x:3 | -:3 x:5 x? x x? x?", pan=-0.15),
        Part(band.shaker, -17, "2356", "x:2 x? x:2 x? x:2 x? x x? x?", pan=0.5),
    ),
)

DANGER = replace(
    CALM,
    sections=(_VERSE, _BRIDGE),
    parts=(
        Part(band.spiccato, -3, "12", "R! R R O R R R! R R F O F", "a2", pan=-0.3, echo=0.5),
        Part(band.brass, -8, "12", "C:2! C C:2 -:7 | C:2! -:3 C C:2! C C:2 -", "d4", pan=0.3),
        Part(band.tremolo, -11, "2", "2:12", "d5", pan=0.5),
        Part(band.timpani, -3, "12", "R:5! R? R:3 R:2 R?", "e2", echo=0.6),
        Part(band.snare, -10, "12", "x:2 x? x! x? x? x:2 x? x! x x", echo=0.6),
    ),
)
