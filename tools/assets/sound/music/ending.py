"""The end of the campaign: a parade in D major."""

from tools.assets.sound.music import instruments as band
from tools.assets.sound.music.notation import Part, Piece

_TUNE = """
    a4:3 a4 d5:4 e5:2 f#5:4 d5:2  | g5:3 f#5 g5:2 b4:2 e5:6 -:2 | f#5:3 f#5 d5:4 b4:2 d5:4 f#5:2 |
    e5:3 d5 b4:2 e5:2 c#5:6 -:2   | a4:3 a4 d5:4 e5:2 f#5:4 a5:2 | b5:6 g5:2 a5:6 f#5:2 |
    g5:3 f#5 e5:2 b4:2 c#5:2 e5:2 a5:4 | f5:3 f5 d5:2 f5:2 g5:3 g5 e5:2 g5:2"""

ENDING = Piece(
    bar_seconds=2.0,
    steps=16,
    sections=("D | G A | Bm | Em A | D | G D | Em A | Bb C", "D"),
    parts=(
        Part(band.brass, 2, "1", _TUNE, pan=0.1),
        Part(band.celesta, -9, "1", _TUNE, pan=0.5),
        Part(band.horn, -11, "1", "C:3 C C:2 -:2 C:3 C C:2 -:2", "f#3", pan=-0.35),
        Part(band.strings, -13, "12", "C:16", "a3", pan=0.4),
        Part(band.harp, -11, "1", "1 2 3 4 5 4 3 2 1 2 3 4 5 6 5 4", "d4", pan=-0.55),
        Part(band.bass, -1, "1", "R:4 F:4 R:4 F:2 O:2", "c2", echo=0),
        Part(band.timpani, -5, "1", "R:8 R:8? | R:8 R:4 R:2? R:2", "e2"),
        Part(band.snare, -10, "1", "x:3 x? x:2! x? x? x:3 x? x! x? x x"),
        Part(band.cymbal, -11, "12", "x:16 | -:16 | -:16 | -:16", pan=-0.3),
        Part(band.brass, -5, "2", "C:16", "d4", pan=-0.2),
        Part(band.brass, -1, "2", "a5:16", pan=0.1),
        Part(band.celesta, -9, "2", "1 2 3 4 5 6 d7:10", "d5", pan=0.5),
        Part(band.bass, 0, "2", "R:16", "c2", echo=0),
        Part(band.timpani, -6, "2", "R:2! R? R? R? R? R? R? R R R R R:4!", "e2"),
    ),
    hall=1.9,
)
