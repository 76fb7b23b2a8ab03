"""The command line's language, which must be known before the grammar is built in it."""

import argparse
from itertools import pairwise
from typing import Final

from tanks3d.languages import LANGUAGES, language_for, speak
from tanks3d.storage.settings_file import SettingsFile
from tanks3d.text import phrase, tr

IMPERSONAL: Final = ("screenshot", "bench")
"""A picture or a timing goes by its options alone, and reads no settings."""
ARGPARSE_SAYS: Final = (
    phrase("usage: "),
    phrase("options"),
    phrase("positional arguments"),
    phrase("show this help message and exit"),
    phrase("argument %(argument_name)s: %(message)s"),
    phrase("expected one argument"),
    phrase("ignored explicit argument %r"),
    phrase("invalid choice: %(value)r (choose from %(choices)s)"),
    phrase("the following arguments are required: %s"),
    phrase("unrecognized arguments: %s"),
)


def choose_language(words: list[str]) -> None:
    """A wrong option or setting is passed over here, and reported later."""
    pieces = [piece for word in words for piece in word.split("=", 1)]
    asked = dict(pairwise(pieces)).get("--language", "").lower()
    if asked not in LANGUAGES:
        personal = set(IMPERSONAL).isdisjoint(words)
        asked = SettingsFile(lambda fault: None).values.language if personal else "auto"
    speak(language_for(asked))
    vars(argparse)["_"] = tr  # it asks gettext, but Python comes with no translations
