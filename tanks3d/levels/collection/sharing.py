"""A pack as one zip, for a friend."""

import os
import zipfile
from io import BytesIO
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.collection import bundles
from tanks3d.levels.collection.packs import RULES_FILE, Pack
from tanks3d.levels.ours import native
from tanks3d.rules.level import Level
from tanks3d.storage.files import write_atomically
from tanks3d.storage.source import MAX_BYTES, Source
from tanks3d.text import tr

_MARK: Final = b"tanks3d pack"


def export_pack(pack: Pack[Level], path: Path, rules: bytes | None) -> None:
    """It replaces only an earlier export, and writes nothing that could not be read back whole."""
    if pack.problems:
        raise UserError(tr("The pack cannot be exported whole: {fault}", fault=pack.problems[0]))
    if os.path.lexists(path) and not Source.from_file(path).data.endswith(_MARK):
        raise UserError(
            tr("{path}: it exists and is no exported pack, so it is left alone", path=path)
        )
    files = {f"{n:04}.txt": native.write(level).encode() for n, level in enumerate(pack.levels, 1)}
    files |= {RULES_FILE: rules} if rules else {}
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _MARK
        for name, data in files.items():
            archive.writestr(name, data)
    if stream.tell() > MAX_BYTES or sum(map(len, files.values())) > bundles.MOST_UNPACKED:
        raise UserError(tr("The pack is too large for one file; split it in two."))
    write_atomically(path, stream.getvalue())
