"""The command line's language, which must be known before the grammar is built in it."""

from itertools import pairwise
from typing import Final

from tanks3d.languages import LANGUAGES, language_for, speak
from tanks3d.storage.settings_file import SettingsFile

IMPERSONAL: Final = ("screenshot", "bench")
"""Commands that read no settings, so that their result depends on their options alone."""


def choose_language(words: list[str]) -> None:
    """Speaks the language of `--language`, or else of the settings, or else of the system.

    A wrong option or setting is passed over here, and reported later.
    """
    asked = _value_of("--language", words).lower()
    if asked in LANGUAGES:
        setting = asked
    elif any(word in IMPERSONAL for word in words):
        setting = "auto"
    else:
        setting = SettingsFile(lambda fault: None).values.language
    speak(language_for(setting))


def _value_of(option: str, words: list[str]) -> str:
    """The last value given as `--option value` or `--option=value`. Empty if there is none."""
    pieces = [piece for word in words for piece in word.split("=", 1)]
    what_follows = dict(pairwise(pieces))
    return what_follows.get(option, "")
