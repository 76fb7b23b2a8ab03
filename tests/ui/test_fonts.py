import re
import unicodedata

import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageFont

from tanks3d.assets import SHIPPED
from tanks3d.languages import LOCALES
from tanks3d.ui.toolkit.line_breaks import unbreakable_pieces
from tests.support import skip_unless


def shapes(letters):
    from tanks3d.ui.toolkit.fonts import ink

    return {ink(letter, 24)[0].tobytes() for letter in letters}


def test_latin_greek_and_cyrillic_letters_each_have_a_shape(engine):
    assert len(shapes("Aé ßΩЖя\uffff")) == 8


def test_names_with_accents_need_no_other_typeface():
    names = "Zoë José Müller François Ångström Søren Łukasz Dvořák Đặng Nguyễn Hương Çağrı İrem "
    names += "Ștefan Wałęsa Győző Straße Æsa Þór Guðrún Ľuboš O’Brien Їжак Ґава Єва Адзі́нец"
    letters = set(names + names.upper() + names.lower())
    drawn = TTFont(SHIPPED / "textures/typeface.ttf").getBestCmap()
    assert {letter for letter in letters if ord(letter) not in drawn} == set()


def test_an_accent_stored_apart_from_its_letter_is_drawn_as_one_with_it(user):
    pictures = []
    user.app.screens[-1].freezes_scene = True
    for name in ("Zoe", "Zoë", unicodedata.normalize("NFD", "Zoë")):
        user.app.notices.dismiss(older_than=0)
        user.app.notify(name)
        pictures.append(user.look()[:40])
    plain, composed, apart = pictures
    assert (composed != plain).any()
    assert (composed == apart).all()


def test_our_own_typeface_has_every_letter_of_the_russian_translation():
    used = set(re.findall(r"[^\0-\xa0]", (LOCALES / "ru.po").read_text("utf-8")))
    drawn = TTFont(SHIPPED / "textures/typeface.ttf").getBestCmap()
    assert len(used) > 60
    assert {letter for letter in used if ord(letter) not in drawn} == set()


@pytest.mark.parametrize(
    "text",
    [
        "守|住|老|鹰，|别|按|“开|火”。",
        "按| Esc|（退|出）",
        "Сид —| это| 20\xa0000",
        "a| b,| c",
        "in| 0.15 s,| 2| shots",
        "за| 2 с",
    ],
)
def test_lines_break_between_words_or_chinese_letters_and_never_before_punctuation(text):
    assert "|".join(unbreakable_pieces(text.replace("|", ""))) == text


@given(st.text("a 坦，“”—(.\n"))
def test_breaking_lines_loses_nothing(text):
    assert "".join(unbreakable_pieces(text)) == " ".join(text.split())


def test_chinese_and_japanese_come_from_a_font_of_the_system(engine):
    try:
        ImageFont.truetype("DroidSansFallbackFull.ttf")
    except OSError:
        skip_unless(False, "needs the font Droid Sans Fallback")
    assert len(shapes("坦克バト\uffff")) == 5
