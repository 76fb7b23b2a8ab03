"""A file's bytes, read within a limit, and errors that say where in it they are."""

import json
import os
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any, Final, Self, TypeVar

import msgspec

from tanks3d.errors import UserError, cause_of
from tanks3d.text import tr

MAX_BYTES: Final = 4 * 1024 * 1024
_LONGEST_SNIPPET: Final = 2000
_LONGEST_QUOTE: Final = 40
_LONGEST_FAULT: Final = 200
_LONGEST_NESTED_FAULT: Final = 300
"""These keep a message short, whatever a file holds."""
T = TypeVar("T")


def _lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in table.items()}


@dataclass(frozen=True, slots=True)
class Source:
    """The bytes of a file on disk or in a zip, and the path to name in messages about it."""

    path: PurePath
    data: bytes
    beside: "Callable[[str], Source] | None" = None
    """Reads a file that this one refers to, if that is not simply beside it on disk."""

    @classmethod
    def read(cls, path: PurePath, opener: Callable[[], IO[bytes]], most: int = MAX_BYTES) -> Self:
        """Read the stream that `opener` gives, and refuse one of more than `most` bytes."""
        try:
            with opener() as stream:
                data = stream.read(most + 1)
        except OSError as error:
            raise UserError(f"{path}: {cause_of(error)}") from error
        if len(data) > most:
            raise UserError(
                tr("{path}: larger than the limit of {most} MB", path=path, most=most >> 20)
            )
        return cls(path, data)

    @classmethod
    def from_file(cls, path: Path, most: int = MAX_BYTES) -> Self:
        return cls.read(path, lambda: path.open("rb"), most)

    def error(self, cause: str, line: int | None = None, column: int | None = None) -> UserError:
        """An error in the form `path:line:column: cause`."""
        place = "".join(f":{number}" for number in (line, column) if number is not None)
        return UserError(f"{self.path}{place}: {cause}")

    def error_at(self, snippet: str, cause: str, offset: int = 0, skip: int = 0) -> UserError:
        """An error at the place where `snippet` stands, for parsers that keep no positions.

        The first `skip` such places are passed over, and the error is `offset` letters further on.
        """
        text = self.text()
        matches = re.finditer(re.escape(snippet[:_LONGEST_SNIPPET]), text, re.IGNORECASE)
        found = next(islice(matches, skip, None), None)
        if not found:
            return self.error(cause)
        position = found.start() + offset
        line = text.count("\n", 0, position) + 1
        column = position - text.rfind("\n", 0, position)
        return self.error(cause, line, column)

    def check_version(self, version: object, newest: int, line: int | None = None) -> None:
        """Refuse a format version that is no number, or is later than `newest`."""
        if isinstance(version, str) and re.fullmatch(r"[0-9]{1,9}", version):
            raise self.error(tr("write version = {version}, without quotes", version=version), line)
        if type(version) is not int or version < 1:
            cause = tr(
                "the version must be a plain number such as 1, not {version}",
                version=repr(version)[:_LONGEST_QUOTE],
            )
            raise self.error(cause, line)
        if version > newest:
            cause = tr(
                "it has format version {version}, from a newer Tanks 3D; update the game",
                version=version,
            )
            raise self.error(cause, line)

    def neighbour(self, relative: str) -> "Source":
        """Read another file, which this one refers to by a relative path."""
        relative = relative.replace("\\", "/")
        try:
            if self.beside:
                return self.beside(relative)
            path = Path(self.path).parent / relative
            # A network path would be fetched, and a pipe or a device would never end.
            if relative.startswith("//") or not os.path.isfile(path):
                raise UserError(tr("{relative} is not there", relative=relative))
            return self.from_file(path)
        except UserError as error:
            cause = tr("it needs another file: {fault}", fault=error)
            raise self.error_at(relative, cause[:_LONGEST_NESTED_FAULT]) from error

    def text(self) -> str:
        try:
            return self.data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            before = error.object[: error.start]
            line = before.count(b"\n") + 1
            column = len(before) - before.rfind(b"\n")
            raise self.error(tr("not UTF-8 text; save it as UTF-8"), line, column) from error

    def json(self, shape: type[T]) -> T:
        """The file as JSON of the given shape, with its keys in lower case."""
        try:
            return self.shaped(json.loads(self.text(), object_hook=_lower_keys), shape)
        except json.JSONDecodeError as error:
            cause = tr("broken JSON: {fault}", fault=error.msg)
            raise self.error(cause, error.lineno, error.colno) from error
        except RecursionError as error:
            raise self.error(tr("the JSON is nested too deeply")) from error
        except ValueError as error:
            raise self.error(tr("the JSON holds a number with too many digits")) from error

    def toml(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text())
        except (ValueError, RecursionError) as error:
            cause = tr("broken TOML: {fault}", fault=str(error)[:_LONGEST_FAULT])
            raise self.error(cause) from error

    def shaped(self, value: object, shape: type[T]) -> T:
        """A value from this file as the given type. A mismatch is an error of this file."""
        try:
            return msgspec.convert(value, shape, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = str(error).replace("`$.", "`")  # msgspec starts each place with "$."
            raise self.error(cause[:_LONGEST_FAULT]) from error
