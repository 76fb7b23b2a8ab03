"""Which language is spoken: the one asked for, or else the system's."""

import ctypes
import locale
import os
import re
import sys
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Final

from tanks3d.text import use_translations

ENGLISH: Final = "en"
LANGUAGES: Final = {ENGLISH: "English", "zh": "简体中文", "ru": "Русский"}
"""Each by its own name. The window offers those whose name it has the letters for."""
LOCALES: Final = Path(__file__).with_name("locales")


def _preferred() -> list[str]:
    """The system's languages, the most wanted first, by names such as `ru_RU` or `zh-Hans-CN`."""
    if listed := os.environ.get("LANGUAGE"):
        return listed.split(":")
    if sys.platform == "win32":
        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return [locale.windows_locale.get(number, "")]
    if sys.platform == "darwin":
        return _preferred_on_a_mac()
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return [name]
    return []


def _preferred_on_a_mac() -> list[str]:
    """Reads the system's preferences, since a program opened from the Finder gets no LANG."""
    import plistlib

    try:
        stored = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return list(plistlib.loads(stored).get("AppleLanguages", ()))
    except (OSError, ValueError):
        return []


def language_for(setting: str) -> str:
    """The language that a setting means. `auto` is the first of the system's that we have."""
    if setting != "auto":
        return setting
    for name in _preferred():
        code = re.split(r"[-_.@]", name)[0]
        if code in LANGUAGES:
            return code
    return ENGLISH


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    with (LOCALES / f"{language}.mo").open("rb") as stream:
        return GNUTranslations(stream)


def speak(language: str) -> None:
    """Makes `tr` translate into that language from now on."""
    use_translations(_catalogue(language))
