from PIL import ImageFont

from tests.support import skip_unless


def shapes(letters):
    from tanks3d.ui.toolkit.fonts import ink

    return {ink(letter, 24)[0].tobytes() for letter in letters}


def test_latin_greek_and_cyrillic_letters_each_have_a_shape(engine):
    assert len(shapes("Aé ßΩЖя\uffff")) == 8


def test_chinese_and_japanese_come_from_a_font_of_the_system(engine):
    try:
        ImageFont.truetype("DroidSansFallbackFull.ttf")
    except OSError:
        skip_unless(False, "needs the font Droid Sans Fallback")
    assert len(shapes("坦克バト\uffff")) == 5
