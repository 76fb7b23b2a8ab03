"""Snow: a waltz in B minor, with two of its bars to each written one."""

from dataclasses import replace

from tools.assets.sound.music import instruments as band
from tools.assets.sound.music.notation import Part, Piece

_VERSE = "Bm | G D | Em Bm | G A | Bm | G D | Em F#m | Bm"
_BRIDGE = "G | D | Em A | D Bm | G | F#m Bm | Em G | F#"

_TUNE = """
    d6:2 f#5:2 b5:2 a5:4 f#5:2  | g5:2 d6:2 b5:2 a5:6       | b5:2 e5:2 g5:2 f#5:4 d5:2 |
    b4:2 d5:2 g5:2 e5:6         | d6:2 f#5:2 b5:2 f#6:4 e6 d6 | b5:2 d6:2 g5:2 a5:4 f#5:2 |
    g5:2 b5:2 e5:2 c#5:2 f#5:2 a5:2 | b5:8 -:4"""
_SONG = """
    b4:4 d5:2 g5:5 f#5  | f#5:4 e5:2 d5:4 a4:2  | b4:4 g5:2 e5:4 c#5:2 | d5:3 e5 f#5:2 b4:4 -:2 |
    b4:4 d5:2 b5:5 a5   | a5:4 f#5:2 d5:4 f#5:2 | g5:4 e5:2 d5:4 b4:2  | c#5:6 a#4:4 -:2"""
_LOW_TUNE = """
    f#4:6 b4:3 a4 f#4:2 | g4:4 b4:2 a4:4 -:2 | e4:4 g4:2 f#4:3 e4 d4:2 | d4:4 g4:2 e4:4 -:2 |
    f#4:6 d5:3 c#5 b4:2 | b4:4 d5:2 a4:4 f#4:2 | g4:4 e4:2 f#4:4 c#4:2 | b3:8 -:4"""
_FLURRY = """
    g5 d5 g5 b5 d6:2 b5:4 g5:2  | a5 f#5 a5 d6 f#6:2 d6:6   | e6:2 b5 g5 e5:2 c#6:2 a5 e5 c#5:2 |
    d5:2 f#5:2 a5:2 b5:6        | g5 d5 g5 b5 d6:2 e6:2 d6:2 b5:2 | c#6:2 a5:2 f#5:2 d6:6 |
    b5:2 g5 e5 b4:2 d5:2 g5:2 b5:2 | a#5:4 c#6:2 f#5:6"""

CALM = Piece(
    bar_seconds=2.4,
    steps=12,
    sections=(_VERSE, _BRIDGE) * 3,
    parts=(
        Part(band.celesta, -5, "1", _TUNE, pan=0.15),
        Part(band.flute, -5, "26", _SONG, pan=-0.1),
        Part(band.clarinet, -4, "3", _LOW_TUNE, pan=-0.1),
        Part(band.celesta, -13, "36", "-:8 3:2 2:2 | -:6 1 2 3:4", "f#5", pan=0.5, echo=1.6),
        Part(band.celesta, -6, "4", _FLURRY, pan=0.15),
        Part(band.celesta, -8, "5", "3:6 2:6? | 4:4 3:2? 2:6", "d5", pan=0.3, echo=1.8),
        Part(band.horn, -10, "6", "2:6 1:6", "b3", pan=0.3),
        Part(band.harp, -12, "134", "-:2 C:2 C:2? -:2 C:2 C:2?", "a3", pan=-0.45),
        Part(band.harp, -11, "256", "1 2 3 4 3 2 1 2 3 5 4 3", "f#3", pan=-0.45),
        Part(band.strings, -16, "2456", "C:12", "a3", pan=0.4),
        Part(band.strings, -19, "13", "C:12", "d3", pan=0.4),
        Part(band.bass, -2, "12346", "R:5 - R:4 F:2? | R:5 - R:5 -", "d2", echo=0.1),
        Part(band.bass, -4, "5", "R:12", "d2", echo=0.1),
        Part(band.kick, -10, "2346", "x:6 x:6?", echo=0.2),
        Part(band.jingles, -18, "12346", "x:2 x:2? x? x? x:2 x:2? x:2?", pan=0.35),
        Part(band.brush, -17, "346", "-:2 x:2 x:4? x:2 x:2?", pan=-0.2),
    ),
    hall=2.3,
)

DANGER = replace(
    CALM,
    sections=(_VERSE, _BRIDGE),
    parts=(
        Part(band.spiccato, -3, "12", "R! R O R F R R! R O R F O", "a2", pan=-0.3, echo=0.4),
        Part(band.brass, -8, "12", "C:3! C C:2 -:6 | C:2! -:2 C:2 C:4! -:2", "b3", pan=0.3),
        Part(band.tremolo, -11, "12", "2:12", "b4", pan=0.5),
        Part(band.timpani, -3, "12", "R:4! R? R? R:4! R:2", "e2", echo=0.5),
        Part(band.snare, -11, "12", "x? x? x:2! x x? x? x? x! x? x! x", echo=0.5),
    ),
)
