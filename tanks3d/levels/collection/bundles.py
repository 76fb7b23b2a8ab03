"""The files in a folder or a zip, behind one interface."""

import os
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath
from typing import Final

from tanks3d.errors import UserError, cause_of
from tanks3d.levels.others.strangers import SPREADSHEET
from tanks3d.levels.ours.checks import MAX_LEVELS
from tanks3d.storage import art, mods
from tanks3d.storage.source import MAX_BYTES, Source
from tanks3d.text import grouped, tr

RULES_FILE: Final = "rules.toml"
MOST_UNPACKED: Final = 80 << 20
"""Bytes, of all that a zip holds other than a pack's art."""
LARGEST_ZIP: Final = MAX_BYTES + mods.MOST_BYTES
_MOST_ENTRIES: Final = 10 * MAX_LEVELS
_MOST_ENTRIES_TO_LIST: Final = 100_000
"""A zip with more is refused before its list of files is even worked through."""
_DEEPEST: Final = 6
_HIDDEN: Final = re.compile(r"\.|__")
"""How the name of a hidden file or folder starts."""
_NOT_LEVELS: Final = re.compile(
    r"^(readme|licen[cs]e|copying|changelog|credits|thumbs\.db|desktop\.ini|rules\.toml$)"
    r"|\.(md|rst|pdf|png|jpe?g|gif|bmp|webp|svg|ico|tsj|tx|tj|tiled-\w+|bak|glb|wav|ogg)$|~$",
    re.IGNORECASE,
)
_SCRIPTS: Final = re.compile(r"\.(py|html?|tsx)$", re.IGNORECASE)

_ZIP_STARTS: Final = (b"PK\x03\x04", b"PK\x05\x06")
"""The first bytes of a zip with files in it, and of an empty one."""
_ZIP_ENTRY: Final = b"PK\x01\x02"
"""The first bytes of each entry in a zip's list of its files."""
_UTF8_FLAG: Final = 0x800
_ZIP_FAULTS: Final = (
    zipfile.BadZipFile,
    zlib.error,
    RuntimeError,
    EOFError,
    ValueError,
    OverflowError,
)

Opener = Callable[[], Source]
"""Reads one file when it is called, so that a pack's files are not all in memory at once."""
_Members = dict[str, zipfile.ZipInfo]
"""The files in a zip, by their paths in it."""


def natural_order(path: PurePath) -> tuple[list[str | int], str]:
    """A key for sorting by name, with `2` before `10`."""
    pieces = re.split(r"([0-9]{1,18})", str(path.parent / path.stem).casefold())
    # Splitting on a group puts text at the even places and digits at the odd ones.
    key = [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
    return key, path.name


def could_hold_levels(name: str) -> bool:
    """Whether a file or folder is worth opening, to judge by its name."""
    return not _HIDDEN.match(name) and not _NOT_LEVELS.search(name)


def could_be_level(name: str) -> bool:
    return could_hold_levels(name) and not _SCRIPTS.search(name)


def is_script(name: str) -> bool:
    """Whether it is a program or a web page, which may have levels written into it."""
    return could_hold_levels(name) and not could_be_level(name)


def _too_many(path: PurePath) -> UserError:
    about = {"path": path, "most": grouped(MAX_LEVELS)}
    return UserError(tr("{path}: too many files; a pack holds at most {most} levels", **about))


def folder_by_depth(
    folder: Path, wanted: Callable[[str], bool] = could_be_level
) -> Iterator[list[Opener]]:
    """The files directly in a folder, then those one folder down, and so on."""
    folders = [folder]
    entries_left = _MOST_ENTRIES
    for _ in range(_DEEPEST):
        paths: list[Path] = []
        for inner in folders:
            paths += _list_folder(inner, most=entries_left - len(paths) + 1)
            if len(paths) > entries_left:
                raise _too_many(folder)
        entries_left -= len(paths)
        files = [path for path in paths if wanted(path.name) and os.path.isfile(path)]
        if len(files) > MAX_LEVELS:
            raise _too_many(folder)
        yield [partial(Source.from_file, file) for file in sorted(files, key=natural_order)]
        folders = [path for path in paths if os.path.isdir(path) and not _HIDDEN.match(path.name)]


def _list_folder(folder: Path, most: int) -> list[Path]:
    try:
        with os.scandir(folder) as listing:
            return [Path(entry) for entry in islice(listing, most)]
    except OSError as error:
        raise UserError(f"{folder}: {cause_of(error)}") from error


def is_zip(source: Source) -> bool:
    return source.data.startswith(_ZIP_STARTS)


def read_file_or_zip(path: Path) -> Source:
    """Read a file. A zip may be larger than any other, since it can hold a pack's art."""
    most = MAX_BYTES
    with suppress(OSError):  # reading it will say what is wrong
        if os.path.isfile(path):
            with path.open("rb") as stream:
                if stream.read(len(_ZIP_STARTS[0])) in _ZIP_STARTS:
                    most = LARGEST_ZIP
    return Source.from_file(path, most)


def zip_by_depth(
    source: Source, wanted: Callable[[str], bool] = could_be_level
) -> Iterator[list[Opener]]:
    """The files at the top of a zip, then those one folder down, and so on.

    They are not unpacked to disk, so their names can do no harm.
    """
    archive, members = _open_zip(source)

    def read(name: str, number: int = 0) -> Source:
        path = source.path / _legible(name, number)
        inner = _read_member(archive, members.get(name), path)

        def read_beside(relative: str) -> Source:
            return read(posixpath.normpath(posixpath.join(posixpath.dirname(name), relative)))

        return replace(inner, beside=read_beside)

    paths = [PurePosixPath(name) for name in members]
    paths = [path for path in paths if path.name and wanted(path.name)]
    paths = [path for path in paths if not any(_HIDDEN.match(part) for part in path.parts)]
    for depth in range(1, _DEEPEST + 1):
        files = sorted((path for path in paths if len(path.parts) == depth), key=natural_order)
        if len(files) > MAX_LEVELS:
            raise _too_many(source.path)
        yield [partial(read, str(file), number) for number, file in enumerate(files, 1)]


def check_zip(source: Source) -> None:
    """Refuse a zip that is damaged or past a limit."""
    _open_zip(source)


def zip_has_art(path: Path) -> bool:
    with suppress(OSError, *_ZIP_FAULTS), zipfile.ZipFile(path) as archive:
        return bool(_art_among(_members_of(archive)))
    return False


def _open_zip(source: Source) -> tuple[zipfile.ZipFile, _Members]:
    if source.data.count(_ZIP_ENTRY) > _MOST_ENTRIES_TO_LIST:
        raise _too_many(source.path)
    try:
        archive = zipfile.ZipFile(BytesIO(source.data))
    except _ZIP_FAULTS as error:
        raise source.error(tr("a damaged zip ({fault})", fault=error)) from error
    members = _members_of(archive)
    if "xl/workbook.xml" in members or {"mimetype", "content.xml"} <= members.keys():
        raise source.error(tr(SPREADSHEET))
    if len(members) > _MOST_ENTRIES:
        raise _too_many(source.path)
    _check_sizes(source, members)
    return archive, members


def _check_sizes(source: Source, members: _Members) -> None:
    """A pack's art has a mod's limits, and all the rest has those of a file of levels."""
    art_members = _art_among(members)
    try:
        mods.check_size([member.file_size for member in art_members.values()])
    except ValueError as error:
        raise source.error(str(error)) from error
    packed_art = sum(member.compress_size for member in art_members.values())
    if len(source.data) - packed_art > MAX_BYTES:
        about = {"path": source.path, "most": MAX_BYTES >> 20}
        raise UserError(tr("{path}: larger than the limit of {most} MB", **about))
    others = [member for name, member in members.items() if name not in art_members]
    if sum(member.file_size for member in others) > MOST_UNPACKED:
        cause = tr("it unpacks to more than the limit of {most} MB", most=MOST_UNPACKED >> 20)
        raise source.error(cause)


def _art_among(members: _Members) -> _Members:
    """The files in the folders of art that stand beside a pack's rules."""
    rules_files = [name for name in members if posixpath.basename(name) == RULES_FILE]
    if not rules_files:
        return {}
    pack_folder = min(rules_files, key=len).removesuffix(RULES_FILE)
    art_folders = tuple(f"{pack_folder}{folder}/" for folder in art.ENDINGS)
    return {name: member for name, member in members.items() if name.startswith(art_folders)}


def _members_of(archive: zipfile.ZipFile) -> _Members:
    members = {}
    for name, member in zip(_names_in(archive), archive.infolist(), strict=True):
        if member.filename and not member.is_dir():
            members[posixpath.normpath(name.replace("\\", "/")).lstrip("/")] = member
    return members


def _names_in(archive: zipfile.ZipFile) -> list[str]:
    """The name of each file in a zip, as well as it can be read.

    Unless a zip says that a name is UTF-8, it is in whatever code page its maker's computer had.
    Many write UTF-8 without saying so. Of any other, only the ASCII can be trusted.
    """
    members = archive.infolist()
    raw_names = {
        member: member.orig_filename.encode("cp437")  # which undoes the guess of `zipfile`
        for member in members
        if not member.flag_bits & _UTF8_FLAG
    }
    try:
        b"/".join(raw_names.values()).decode("utf-8")
        encoding = "utf-8"
    except UnicodeDecodeError:
        encoding = "ascii"
    decoded = {member: raw.decode(encoding, "surrogateescape") for member, raw in raw_names.items()}
    return [decoded.get(member, member.filename) for member in members]


def _legible(name: str, number: int) -> str:
    """A path to show. A file whose name cannot be read goes by its number in the pack."""
    *folders, file = name.split("/")
    parts = [folder if folder.isprintable() else "_" for folder in folders]
    parts.append(file if file.isprintable() else str(number))
    return "/".join(parts)


def _read_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo | None, path: PurePath
) -> Source:
    # Other methods of packing cannot be undone a limited amount at a time.
    if not member or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError(tr("{path}: not in the zip, or not packed with Deflate", path=path))
    try:
        return Source.read(path, partial(archive.open, member))
    except _ZIP_FAULTS as error:
        raise UserError(tr("{path}: damaged or locked with a password", path=path)) from error
