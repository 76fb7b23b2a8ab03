"""Night: a quiet patrol in G minor, slightly swung."""

from dataclasses import replace

from tools.assets.sound.music import instruments as band
from tools.assets.sound.music.notation import Part, Piece

_VERSE = "Gm7 | C7 | Gm7 | C7 | Ebmaj7 | Dm7 | Cm7 Dm7 | Gm7"
_BRIDGE = "Ebmaj7 | F | Dm7 | Gm7 | Ebmaj7 | Cm7 | Abmaj7 | D7"

_TUNE = """
    -:2 d5:2 f5 g5:3 d5:6 bb4:2     | c5:3 e5:3 g4:6 -:4    | -:2 d5:2 f5 g5:3 bb5:4 g5:2 f5:2 |
    e5:3 g5:3 c5:6 -:4              | -:2 g5:2 bb5 g5:3 d5:6 bb4:2 | c5:3 f5:3 a4:6 -:4 |
    g4:2 bb4:2 eb5:4 d5:3 c5:3 a4:2 | g4:10 -:6"""
_SONG = """
    bb4:6 g4:2 d5:8     | c5:6 a4:2 f4:6 -:2    | a4:6 f4:2 c5:6 d5:2 | bb4:6 a4 bb4 g4:6 -:2 |
    bb4:6 d5:2 g5:8     | eb5:6 d5 c5 g4:6 -:2  | c5:6 eb5:2 g4:4 c5:4 | a4:6 f#4:2 d4:6 -:2"""
_PROWL = """
    g4:2 - bb4 -:2 d5:2 c5 bb4 g4:2 -:4 | -:4 g4 bb4 c5:2 e5:2 - c5 -:4 |
    g4:2 - bb4 -:2 f5:2 d5 c5 bb4:2 d5:4 | -:4 e5 d5 c5:2 bb4:2 - g4 -:4 |
    bb4:2 - d5 -:2 g5:2 f5 d5 bb4:2 -:4 | -:4 a4 c5 d5:2 f5:2 - d5 -:4 |
    eb5:3 c5:3 g4:2 f4:3 a4:3 c5:2      | bb4:3 g4:7 -:6"""
_STARS = """
    g5:3 bb5:3 d6:10 | -:4 c6:2 a5:2 f5:8 | f5:3 a5:3 c6:10 | -:4 bb5:2 g5:2 d5:8 |
    g5:3 bb5:3 d6:6 bb5:4 | -:4 c6:2 g5:2 eb5:8 | eb5:3 g5:3 c6:10 | a5:4 f#5:4 d5:8"""

CALM = Piece(
    bar_seconds=2.45,
    steps=16,
    sections=(_VERSE, _BRIDGE) * 3,
    parts=(
        Part(band.vibraphone, -4, "1", _TUNE, pan=0.15),
        Part(band.clarinet, -5, "26", _SONG, pan=-0.1, echo=1.4),
        Part(band.guitar, -4, "3", _PROWL, pan=0.2),
        Part(band.vibraphone, -6, "4", _STARS, pan=0.15, echo=1.4),
        Part(band.celesta, -12, "56", "-:6 4:2 3:2 1:6 | -:16", "f5", pan=0.5, echo=2),
        Part(band.electric_piano, -11, "13", "C:3 -:3 C:2? -:8 | -:2 C:4 -:4 C:3? -:3", "a3", -0.4),
        Part(band.electric_piano, -12, "246", "C:6 C:10?", "g3", pan=-0.4),
        Part(band.electric_piano, -7, "5", "1:2 3:2 2:2 4:4 3:2? 5:4", "bb3", -0.2, 1.6),
        Part(band.strings, -20, "2456", "C:16", "g3", pan=0.45),
        Part(
            band.bass,
            -1,
            "13",
            "R:3 R? -:2 F:2 R:3 - F:2 O:2? | R:3 R? -:2 O:2 R:4 T:2 F:2",
            "c2",
            echo=0,
        ),
        Part(band.bass, -2, "246", "R:4 T:4 F:4 T:3 F? | R:4 F:4 O:4 F:4", "c2", echo=0),
        Part(band.bass, -3, "5", "R:6 R:2? R:8", "c2", echo=0),
        Part(band.kick, -7, "12346", "x:6 x:4? x:6 | x:10 x:6", echo=0),
        Part(band.rim, -10, "135", "-:4 x:8 x:4", pan=0.2, echo=1.5),
        Part(band.brush, -15, "246", "-:4 x:8 x:3 x?", pan=-0.15),
        Part(band.shaker, -18, "12346", "x:2 x x? x:2 x:2? x:2 x x? x:2 x? x?", pan=0.45),
    ),
    hall=1.9,
    swing=0.2,
)

DANGER = replace(
    CALM,
    sections=(_VERSE, _BRIDGE),
    parts=(
        Part(band.spiccato, -3, "12", "R! R O R R! R F R R! R O R F! R O F", "a2", -0.3, 0.4),
        Part(band.brass, -9, "12", "C:2! - C -:12 | -:6 C:2 -:2 C:4! -:2", "c4", pan=0.3),
        Part(band.tremolo, -12, "12", "F:16", "g4", pan=0.5),
        Part(band.timpani, -4, "12", "R:3! R:5 R:2! R:4 R? R", "e2", echo=0.5),
        Part(
            band.snare, -9, "12", "-:4 x:3! x:2? x:3? x:3! x? | -:4 x:3! x:5? x! x? x x", echo=0.6
        ),
        Part(band.jingles, -19, "12", "x:2 x:2! x:2 x:2! x:2 x:2! x:2 x:2!", pan=-0.5),
    ),
)
