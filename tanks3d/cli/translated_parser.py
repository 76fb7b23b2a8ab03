"""An ArgumentParser that speaks the game's language, since Python comes with no translations."""

import re
from argparse import ArgumentParser, HelpFormatter
from typing import Any, Final, NoReturn

from tanks3d.cli.streams import output
from tanks3d.errors import UserError
from tanks3d.text import phrase, tr

_ARGPARSE_ERRORS: Final = (
    phrase("argument {name}: {fault}"),
    phrase("expected one argument"),
    phrase("ignored explicit argument {value}"),
    phrase("invalid choice: {value} (choose from {choices})"),
    phrase("the following arguments are required: {names}"),
    phrase("unrecognized arguments: {words}"),
)
"""In argparse's exact words, with blanks where it fills something in."""


def _translated(message: str) -> str:
    """One of argparse's errors in the game's language. Any other message stays as it is."""
    for sentence in _ARGPARSE_ERRORS:
        # Each blank becomes a group of that name, which catches what argparse put there.
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", re.escape(sentence))
        if found := re.fullmatch(pattern, message, re.DOTALL):
            blanks = found.groupdict()
            if "fault" in blanks:
                blanks["fault"] = _translated(blanks["fault"])
            return tr(sentence, **blanks)
    return message


class _Formatter(HelpFormatter):
    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        if prefix is None:
            prefix = tr("usage: ")
        super().add_usage(usage, actions, groups, prefix)


class TranslatedParser(ArgumentParser):
    """Translates argparse's help and errors, and raises the errors as UserError."""

    def __init__(self, **settings: Any) -> None:
        settings |= {"add_help": False, "allow_abbrev": False, "formatter_class": _Formatter}
        super().__init__(**settings)
        self._positionals.title = tr("positional arguments")
        self._optionals.title = tr("options")
        meaning = tr("show this help message and exit")
        self.add_argument("-h", "--help", action="help", help=meaning)

    def error(self, message: str) -> NoReturn:
        raise UserError(_translated(message))

    def print_help(self, file: object = None) -> None:
        output(self.format_help().rstrip())

    def _parse_optional(self, arg_string: str) -> Any:
        """Takes a legend that starts with `-1=` or `-=` for a value, and not for an option."""
        if re.match(r"-[0-9]*=", arg_string):
            return None
        return super()._parse_optional(arg_string)
