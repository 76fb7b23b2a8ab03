"""The files in a folder or a zip, behind one interface."""

import os
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath
from typing import Final

from tanks3d.errors import UserError
from tanks3d.storage.source import Source
from tanks3d.text import tr

MAX_LEVELS: Final = 1000
_MOST_ENTRIES: Final = 10 * MAX_LEVELS
_DEEPEST: Final = 6
MOST_UNPACKED: Final = 80 << 20
_HIDDEN: Final = re.compile(r"\.|__")
_NOT_LEVELS: Final = re.compile(
    r"^(readme|licen[cs]e|copying|changelog|credits|thumbs\.db|desktop\.ini|rules\.toml$)"
    r"|\.(md|rst|pdf|html?|png|jpe?g|gif|bmp|webp|svg|ico|tsx|py|bak)$|~$",
    re.IGNORECASE,
)
Opener = Callable[[], Source]


def natural_order(path: PurePath) -> tuple[list[str | int], str]:
    """2 before 10."""
    parts = re.split(r"([0-9]{1,18})", str(path.parent / path.stem).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def could_be_level(name: str) -> bool:
    return not _HIDDEN.match(name) and not _NOT_LEVELS.search(name)


def _too_many(path: PurePath) -> UserError:
    return UserError(
        tr(
            "{path}: too many files; a pack holds at most {most} levels",
            path=path,
            most=f"{MAX_LEVELS:,}",
        )
    )


def folder_by_depth(folder: Path) -> Iterator[list[Opener]]:
    """The files directly in it, then those one folder down, and so on."""
    folders, room = [folder], _MOST_ENTRIES
    for _ in range(_DEEPEST):
        entries: list[os.DirEntry[str]] = []
        for inner in folders:
            try:
                with os.scandir(inner) as listing:
                    entries += islice(listing, room - len(entries) + 1)
            except OSError as error:
                raise UserError(f"{inner}: {error.strerror}") from error
            if len(entries) > room:
                raise _too_many(folder)
        room -= len(entries)
        files = [Path(e) for e in entries if could_be_level(e.name) and os.path.isfile(e)]
        if len(files) > MAX_LEVELS:
            raise _too_many(folder)
        yield [partial(Source.from_file, file) for file in sorted(files, key=natural_order)]
        folders = [Path(e) for e in entries if os.path.isdir(e) and not _HIDDEN.match(e.name)]


def is_zip(source: Source) -> bool:
    return source.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


_ZIP_FAULTS: Final = (
    zipfile.BadZipFile,
    zlib.error,
    RuntimeError,
    EOFError,
    ValueError,
    OverflowError,
)


def zip_by_depth(source: Source) -> Iterator[list[Opener]]:
    """Nothing is unpacked to disk, so the names in a zip can do no harm."""
    try:
        archive = zipfile.ZipFile(BytesIO(source.data))
    except _ZIP_FAULTS as error:
        raise source.error(tr("a damaged zip ({fault})", fault=error)) from error
    members = {
        posixpath.normpath(member.filename.replace("\\", "/")).lstrip("/"): member
        for member in archive.infolist()
        if member.filename and not member.is_dir()
    }
    if len(members) > _MOST_ENTRIES:
        raise _too_many(source.path)
    if sum(member.file_size for member in members.values()) > MOST_UNPACKED:
        raise source.error(
            tr("it unpacks to more than the limit of {most} MB", most=MOST_UNPACKED >> 20)
        )

    def read(name: str) -> Source:
        path, member = source.path / name, members.get(name)
        # Other methods cannot be unpacked a limited amount at a time.
        if not member or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UserError(tr("{path}: not in the zip, or not packed with Deflate", path=path))
        try:
            inner = Source.read(path, partial(archive.open, member))
        except _ZIP_FAULTS as error:
            raise UserError(tr("{path}: damaged or locked with a password", path=path)) from error
        folder = posixpath.dirname(name)
        return replace(
            inner, beside=lambda to: read(posixpath.normpath(posixpath.join(folder, to)))
        )

    paths = [
        path for path in map(PurePosixPath, members) if path.name and could_be_level(path.name)
    ]
    paths = [path for path in paths if not any(map(_HIDDEN.match, path.parts))]
    for depth in range(1, _DEEPEST + 1):
        files = sorted((path for path in paths if len(path.parts) == depth), key=natural_order)
        if len(files) > MAX_LEVELS:
            raise _too_many(source.path)
        yield [partial(read, str(file)) for file in files]
