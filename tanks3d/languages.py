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
    """Names such as `ru_RU.UTF-8` or `zh-Hans-CN`, the most wanted first."""
    if listed := os.environ.get("LANGUAGE"):
        return listed.split(":")
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":  # a program opened from the Finder gets no LANG
        import plistlib

        try:
            stored = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return list(plistlib.loads(stored).get("AppleLanguages", ()))
        except (OSError, ValueError):
            return []
    return [*filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))][:1]


def language_for(setting: str) -> str:
    if setting != "auto":
        return setting
    codes = (re.split(r"[-_.@]", name)[0] for name in _preferred())
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    with (LOCALES / f"{language}.mo").open("rb") as stream:
        return GNUTranslations(stream)


def speak(language: str) -> None:
    use_translations(_catalogue(language))
