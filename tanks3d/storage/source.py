"""A file's bytes, read within a limit, and errors that say where in it they are."""

import json
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any, Final, Self, TypeVar

import msgspec

from tanks3d.errors import UserError

MAX_BYTES: Final = 4 * 1024 * 1024
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Source:
    path: PurePath
    data: bytes

    @classmethod
    def read(cls, path: PurePath, opener: Callable[[], IO[bytes]]) -> Self:
        try:
            with opener() as stream:
                data = stream.read(MAX_BYTES + 1)
        except OSError as error:
            raise UserError(f"{path}: {error.strerror or error}") from error
        if len(data) > MAX_BYTES:
            raise UserError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MB")
        return cls(path, data)

    @classmethod
    def from_file(cls, path: Path) -> Self:
        return cls.read(path, lambda: path.open("rb"))

    def error(self, cause: str, line: int | None = None, column: int | None = None) -> UserError:
        place = "".join(f":{number}" for number in (line, column) if number is not None)
        return UserError(f"{self.path}{place}: {cause}")

    def text(self) -> str:
        try:
            return self.data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            before = error.object[: error.start]
            place = before.count(b"\n") + 1, len(before) - before.rfind(b"\n")
            raise self.error("not UTF-8 text; save it as UTF-8", *place) from error

    def json(self, shape: type[T]) -> T:
        """The file as JSON of the given shape."""
        try:
            return self.shaped(json.loads(self.text()), shape)
        except json.JSONDecodeError as error:
            raise self.error(f"broken JSON: {error.msg}", error.lineno, error.colno) from error
        except RecursionError as error:
            raise self.error("the JSON is nested too deeply") from error
        except ValueError as error:
            raise self.error("the JSON holds a number with too many digits") from error

    def toml(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text())
        except (ValueError, RecursionError) as error:
            raise self.error(f"broken TOML: {str(error)[:200]}") from error

    def shaped(self, value: object, shape: type[T]) -> T:
        try:
            return msgspec.convert(value, shape)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise self.error(str(error).replace("`$.", "`")[:200]) from error
