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

from tanks3d.errors import UserError, cause_of
from tanks3d.levels.others.strangers import SPREADSHEET
from tanks3d.levels.ours.checks import MAX_LEVELS
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr

_MOST_ENTRIES: Final = 10 * MAX_LEVELS
_DEEPEST: Final = 6
MOST_UNPACKED: Final = 80 << 20
_HIDDEN: Final = re.compile(r"\.|__")
_NOT_LEVELS: Final = re.compile(
    r"^(readme|licen[cs]e|copying|changelog|credits|thumbs\.db|desktop\.ini|rules\.toml$)"
    r"|\.(md|rst|pdf|png|jpe?g|gif|bmp|webp|svg|ico|tsj|tx|tj|tiled-\w+|bak)$|~$",
    re.IGNORECASE,
)
_SCRIPTS: Final = re.compile(r"\.(py|html?|tsx)$", re.IGNORECASE)
_UTF8_FLAG: Final = 0x800
Opener = Callable[[], Source]


def natural_order(path: PurePath) -> tuple[list[str | int], str]:
    """2 before 10."""
    parts = re.split(r"([0-9]{1,18})", str(path.parent / path.stem).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def could_hold_levels(name: str) -> bool:
    return not _HIDDEN.match(name) and not _NOT_LEVELS.search(name)


def could_be_level(name: str) -> bool:
    return could_hold_levels(name) and not _SCRIPTS.search(name)


def is_script(name: str) -> bool:
    return could_hold_levels(name) and not could_be_level(name)


def _too_many(path: PurePath) -> UserError:
    return UserError(
        tr(
            "{path}: too many files; a pack holds at most {most} levels",
            path=path,
            most=grouped(MAX_LEVELS),
        )
    )


def folder_by_depth(
    folder: Path, wanted: Callable[[str], bool] = could_be_level
) -> Iterator[list[Opener]]:
    """The files directly in it, then those one folder down, and so on."""
    folders, room = [folder], _MOST_ENTRIES
    for _ in range(_DEEPEST):
        entries: list[os.DirEntry[str]] = []
        for inner in folders:
            try:
                with os.scandir(inner) as listing:
                    entries += islice(listing, room - len(entries) + 1)
            except OSError as error:
                raise UserError(f"{inner}: {cause_of(error)}") from error
            if len(entries) > room:
                raise _too_many(folder)
        room -= len(entries)
        files = [Path(e) for e in entries if wanted(e.name) and os.path.isfile(e)]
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


def _names_in(archive: zipfile.ZipFile) -> list[str]:
    """Unless a zip says that a name is UTF-8, it is in whatever code page its maker's computer had.

    Many write UTF-8 without saying so. Of any other, only the ASCII can be trusted.
    """
    members = archive.infolist()
    unflagged = {
        m: m.orig_filename.encode("cp437") for m in members if not m.flag_bits & _UTF8_FLAG
    }
    in_utf8 = "\ufffd" not in b"/".join(unflagged.values()).decode(errors="replace")
    encoding = "utf-8" if in_utf8 else "ascii"
    return [
        unflagged[m].decode(encoding, "surrogateescape") if m in unflagged else m.filename
        for m in members
    ]


def _legible(name: str, number: int) -> str:
    """A file whose name cannot be read goes by its place in the pack."""
    *folders, file = name.split("/")
    folders = [folder if folder.isprintable() else "_" for folder in folders]
    return "/".join([*folders, file if file.isprintable() else str(number)])


def zip_by_depth(
    source: Source, wanted: Callable[[str], bool] = could_be_level
) -> Iterator[list[Opener]]:
    """Nothing is unpacked to disk, so the names in a zip can do no harm."""
    try:
        archive = zipfile.ZipFile(BytesIO(source.data))
    except _ZIP_FAULTS as error:
        raise source.error(tr("a damaged zip ({fault})", fault=error)) from error
    members = {
        posixpath.normpath(name.replace("\\", "/")).lstrip("/"): member
        for name, member in zip(_names_in(archive), archive.infolist(), strict=True)
        if member.filename and not member.is_dir()
    }
    if "xl/workbook.xml" in members or {"mimetype", "content.xml"} <= members.keys():
        raise source.error(tr(SPREADSHEET))
    if len(members) > _MOST_ENTRIES:
        raise _too_many(source.path)
    if sum(member.file_size for member in members.values()) > MOST_UNPACKED:
        raise source.error(
            tr("it unpacks to more than the limit of {most} MB", most=MOST_UNPACKED >> 20)
        )

    def read(name: str, number: int = 0) -> Source:
        path, member = source.path / _legible(name, number), members.get(name)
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

    paths = [path for path in map(PurePosixPath, members) if path.name and wanted(path.name)]
    paths = [path for path in paths if not any(map(_HIDDEN.match, path.parts))]
    for depth in range(1, _DEEPEST + 1):
        files = sorted((path for path in paths if len(path.parts) == depth), key=natural_order)
        if len(files) > MAX_LEVELS:
            raise _too_many(source.path)
        yield [partial(read, str(file), number) for number, file in enumerate(files, 1)]
