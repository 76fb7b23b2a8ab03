"""Desert: a caravan on D, in the scale with a flat second and a major third."""

from dataclasses import replace

from tools.assets.sound.music import instruments as band
from tools.assets.sound.music.notation import Part, Piece

_VERSE = "D | D | Eb | D | Cm | Eb | Cm | D"
_BRIDGE = "Gm | Gm | Cm | Gm | Eb | Cm | Eb | D"

_TUNE = """
    d4:3 a4:3 a4:2 bb4 a4 g4:2 a4:4     | f#4:2 g4:2 a4:2 d5:2 c5 bb4 a4:4 -:2 |
    bb4:3 g4:3 eb4:2 g4 a4 bb4:2 g4:4   | a4:2 g4 f#4 d4 eb4 f#4:2 d4:6 -:2 |
    c5:3 g4:3 g4:2 eb5 d5 c5:2 g4:4     | bb4:2 c5:2 bb4:2 g4:2 eb5:4 d5 c5 bb4:2 |
    c5:3 g4:3 eb4:2 g4:2 f#4 g4 eb4:4   | d4:10 -:6"""
_SONG = """
    d5:8 bb4:3 c5 d5:4          | g5:6 f#5 g5 d5:6 -:2 | eb5:7 d5 c5:4 g4:4 |
    bb4:3 a4 bb4:2 c5:2 d5:6 -:2 | g5:6 f#5 g5 eb5:4 bb4:4 | c5:4 eb5:3 d5 c5:6 -:2 |
    bb4:4 g4:3 a4 bb4:4 g4:4    | a4:12 -:4"""
_DANCE = """
    a4 a4? d5:2 a4:2 f#4 g4 a4:2 -:2 d5 c5 bb4 c5  | a4:4 -:4 f#4 g4 a4 g4 f#4:2 d4:2 |
    g4 g4? bb4:2 g4:2 eb4 g4 bb4:2 -:2 eb5 d5 c5 bb4 | a4:4 -:4 d5 eb5 f#5 eb5 d5:4 |
    eb5 eb5? c5:2 g4:2 c5 d5 eb5:2 -:2 g5 f#5 eb5 d5 | eb5:4 -:4 bb4 c5 bb4 a4 g4:4 |
    g4 g4? c5:2 g4:2 eb4 g4 c5 bb4 a4 g4 eb4:4     | d4:3 a4:3 d5:6 -:4"""
_LOW_SONG = """
    -:2 g4:2 bb4:2 a4 bb4 g4:8  | d4:4 g4:4 bb4:6 -:2 | -:2 c5:2 eb5:2 d5 eb5 c5:8 |
    d5:4 bb4:3 a4 g4:6 -:2      | -:2 eb4:2 g4:2 f#4 g4 bb4:8 | c5:6 bb4 a4 g4:6 -:2 |
    g4:4 bb4:4 eb4:8            | f#4:6 g4 f#4 d4:6 -:2"""
_MIRAGE = """
    -:8 a4:6 bb4 a4 | d5:12 -:4 | -:8 bb4:6 c5 bb4 | a4:12 -:4 |
    -:8 g4:4 c5:4 | eb5:8 bb4:6 -:2 | c5:8 g4:8 | f#4:10 -:6"""

CALM = Piece(
    bar_seconds=2.32,
    steps=16,
    sections=(_VERSE, _BRIDGE) * 3,
    parts=(
        Part(band.oud, -2, "1", _TUNE, pan=-0.1),
        Part(band.duduk, -5, "26", _SONG, pan=0.15, echo=1.5),
        Part(band.oud, -3, "3", _DANCE, pan=-0.1),
        Part(band.duduk, -5, "4", _LOW_SONG, pan=0.15, echo=1.5),
        Part(band.flute, -6, "5", _MIRAGE, pan=0.3, echo=2),
        Part(band.oud, -10, "246", "1:3 2:3 3:2 1:2? 2:2 4:2 2:2?", pan=-0.45),
        Part(band.harp, -10, "56", "-:2 3 2 3:2 4:4 3 2 1:4", "d4", pan=0.5),
        Part(band.strings, -13, "135", "R:16", "c3", pan=-0.4),
        Part(band.strings, -16, "135", "F:16", "c3", pan=0.4),
        Part(band.strings, -18, "246", "C:16", "a3", pan=0.4),
        Part(band.bass, -2, "12346", "R:5 - R:2? R:4 F:2 R:2? | R:5 - F:2 O:4 F:4", "c2", echo=0),
        Part(band.bass, -3, "5", "R:16", "c2", echo=0),
        Part(band.hand_drum, -6, "123456", "x:8 x:8 | x:6 x:2? x:8", "d2", echo=0.4),
        Part(
            band.hand_drum,
            -10,
            "12346",
            "-:2 x:2 x? x? x:4 x? x? x:2 x:2? | -:2 x:4 x:4 x? x? x x? x x?",
            "a4",
            pan=0.3,
            echo=0.6,
        ),
        Part(band.jingles, -18, "2346", "-:4 x:6 x:2? x:4", pan=-0.5),
    ),
    hall=1.8,
)

DANGER = replace(
    CALM,
    sections=(_VERSE, _BRIDGE),
    parts=(
        Part(band.spiccato, -3, "12", "R! R R O! R R F! R R! R R O! R R F O", "a2", -0.3, 0.4),
        Part(band.brass, -8, "12", "C:3! C:3 C:2 -:8 | -:8 C:3! C:3 C:2", "c4", pan=0.3),
        Part(band.tremolo, -12, "12", "1:16", "d5", pan=0.5),
        Part(band.timpani, -3, "12", "R:3! R:3 R:2 R:4! R:2 R? R?", "e2", echo=0.5),
        Part(band.hand_drum, -9, "12", "x! x? x? x x? x? x! x? x x? x? x x! x? x x", "d4", -0.2),
        Part(band.snare, -11, "12", "-:4 x:8! x:2! x? x", echo=0.6),
    ),
)
