"""Argparse's own sentences, in the player's language."""

import argparse
import gettext

import pytest

from tanks3d.cli.language import choose_language
from tanks3d.cli.parser import make_parser
from tanks3d.errors import UserError


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play --stage", "аргумент --stage: нужно одно значение"),
        ("play --bot=1", "аргумент --bot: лишнее значение '1'"),
        ("play --mode {x}", "аргумент --mode: недопустимое значение '{x}' (возможны "),
        ("import", "не хватает аргументов: PATH"),
        ("play a b", "неизвестные аргументы: b"),
    ],
)
def test_errors_are_translated_and_argparse_is_left_as_it_was(line, message):
    choose_language(["--language", "ru"])
    with pytest.raises(UserError) as refusal:
        make_parser().parse_args(line.split())
    assert str(refusal.value).startswith(message)
    assert argparse._ is gettext.gettext
