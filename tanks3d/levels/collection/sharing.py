"""Exporting a pack as one zip for a friend: its stages, its rules, and the art that those need."""

import os
import zipfile
from io import BytesIO
from pathlib import Path
from typing import Final

from tanks3d.assets import mods_in_use
from tanks3d.errors import UserError
from tanks3d.levels.collection import bundles
from tanks3d.levels.collection.packs import Pack, own_art
from tanks3d.levels.ours import native
from tanks3d.levels.ours.checks import check_playable
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.level import Level
from tanks3d.storage import art, mods, presets
from tanks3d.storage.files import write_atomically
from tanks3d.storage.source import MAX_BYTES, Source
from tanks3d.text import tr

_MARK: Final = b"tanks3d pack"
"""The zip's comment, which is the last thing in the file."""


def export_pack(pack: Pack[Level], path: Path, rules: bytes | None) -> list[str]:
    """Write a pack, with these rules if any. Returns warnings of what a friend would find wrong.

    It replaces only an earlier export, and writes nothing that could not be read back whole.
    """
    if pack.problems:
        raise UserError(tr("The pack cannot be exported whole: {fault}", fault=pack.problems[0]))
    if os.path.lexists(path) and not _is_an_export(path):
        cause = tr("{path}: it exists and is no exported pack, so it is left alone", path=path)
        raise UserError(cause)
    rules_file = Source(Path(pack.name, bundles.RULES_FILE), rules) if rules else None
    battle_rules = presets.preset_for(pack.name, rules_file, presets.CLASSIC).values.battle
    texts = {
        f"{number:04}.txt": native.write(level).encode()
        for number, level in enumerate(pack.levels, 1)
    }
    art_files: dict[str, Path] = {}
    if rules:
        texts[bundles.RULES_FILE] = rules
        art_files = _art_to_carry(pack, battle_rules)
    write_atomically(path, _zipped(texts, art_files))
    return [*unplayable_stages(pack, battle_rules), *_missing_art(battle_rules, art_files)]


def unplayable_stages(pack: Pack[Level], rules: Rules) -> list[str]:
    """A warning for each stage of a pack that cannot be played by these rules."""
    warnings = []
    for number, level in enumerate(pack.levels, 1):
        try:
            check_playable(level, rules.enemies)
        except UserError as error:
            about = {"number": number, "fault": error}
            warnings.append(tr("Stage {number} cannot be played. {fault}", **about))
    return warnings


def _is_an_export(path: Path) -> bool:
    return Source.from_file(path, most=bundles.LARGEST_ZIP).data.endswith(_MARK)


def _art_to_carry(pack: Pack[Level], rules: Rules) -> dict[str, Path]:
    """The pack's own art, and from the mods that are on, whatever else the rules name."""
    carried = own_art(pack)
    wanted = {subject for subject in art.used_by(rules) if not art.is_ours(subject)}
    for mod in mods_in_use():
        wanted -= {art.subject_of(name) for name in carried}
        for name, file in art.files_in(mod.folder).items():
            if art.subject_of(name) in wanted:
                carried[name] = file
                carried = _pictures_of(file, mod.folder) | carried
    return carried


def _pictures_of(file: Path, mod_folder: Path) -> dict[str, Path]:
    """A model's textures, by the names that they get in a pack."""
    if file.suffix != ".glb":
        return {}
    pictures = {}
    for picture in art.pictures_of(file).values():
        name = picture.relative_to(mod_folder).as_posix()
        pictures[name if art.is_in_art_folder(name) else f"models/{name}"] = picture
    return pictures


def _missing_art(rules: Rules, carried: dict[str, Path]) -> list[str]:
    needed = {subject for subject in art.needed_by(rules) if not art.is_ours(subject)}
    missing = needed - {art.subject_of(name) for name in carried}
    return [
        tr("The rules need {name}, which is not in the pack or in a mod that is on.", name=name)
        for name in sorted(missing)
    ]


def _zipped(texts: dict[str, bytes], art_files: dict[str, Path]) -> bytes:
    too_large = UserError(tr("The pack is too large for one file; split it in two."))
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _MARK
        sizes = [len(data) for data in texts.values()]
        for name, data in texts.items():
            archive.writestr(name, data)
        if stream.tell() > MAX_BYTES or sum(sizes) > bundles.MOST_UNPACKED:
            raise too_large
        for name, file in art_files.items():
            data = Source.from_file(file, most=mods.MOST_BYTES).data
            sizes.append(len(data))
            try:
                mods.check_size(sizes)
            except ValueError as error:
                raise too_large from error
            archive.writestr(name, data)
    bundles.check_zip(Source(Path(), stream.getvalue()))
    return stream.getvalue()
