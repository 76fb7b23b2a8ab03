"""The settings as a TOML file, which the player may edit and comment."""

import os
from collections.abc import Callable, Mapping, MutableMapping, MutableSequence
from pathlib import Path
from typing import Any, Final

from msgspec import structs

from tanks3d.errors import UserError
from tanks3d.storage.claims import taking_turns
from tanks3d.storage.files import settings_folder, write_atomically
from tanks3d.storage.settings import Settings
from tanks3d.storage.settings_entries import USUAL_BY_SEAT, salvage
from tanks3d.storage.source import Source
from tanks3d.text import tr

VERSION: Final = 3
_MOST_FAULTS_SHOWN: Final = 2


class SettingsFile:
    """Reads and writes the settings. Faults go to `report`, and the game goes on with what it has.

    The file is the player's. A change touches only the entries that it changes, and a file that
    cannot be read is left alone.
    """

    def __init__(self, report: Callable[[str], None], path: Path | None = None) -> None:
        self.path = path or settings_folder() / "settings.toml"
        self._report = report
        self.values = self._load()
        self._stored = self.values
        """The values as they were before the changes that are still unwritten."""
        self._unwritten: dict[str, Any] = {}

    def change(self, **changes: Any) -> None:
        """Change settings, and store them. What cannot be written now goes with the next change."""
        self.values = self.values.changed(**changes)
        self._unwritten |= changes
        try:
            with taking_turns(self.path):
                self._write_changes()
        except UserError as error:
            self._report(str(error))
            return
        self._stored = self.values
        self._unwritten = {}

    def _load(self) -> Settings:
        try:
            table, _ = self._read()
        except UserError as error:
            self._report(str(error))
            return Settings()
        settings, faults = salvage(table)
        for fault in faults[:_MOST_FAULTS_SHOWN]:
            about = {"path": self.path, "fault": fault}
            self._report(tr("{path}: {fault}. That entry is passed over.", **about))
        return settings

    def _write_changes(self) -> None:
        """Store the changes. The file is read again first, so that others' edits to it survive."""
        import tomlkit  # slow to import, and most runs never write

        _, text = self._read()
        heading = tr("Tanks 3D settings. Edit them here or in the game.")
        document = tomlkit.parse(text or f"# {heading}\n")
        _set(document, "version", VERSION)
        changes = self._unwritten if text else structs.asdict(self.values)
        for name, value in changes.items():
            _write_setting(document, name, value, before=getattr(self._stored, name))
        write_atomically(self.path, tomlkit.dumps(document).encode())

    def _read(self) -> tuple[dict[str, Any], str]:
        """The file's entries and its text."""
        if not os.path.lexists(self.path):
            return {}, ""
        try:
            source = Source.from_file(self.path)
            table = {name.lower(): value for name, value in source.toml().items()}
            source.check_version(table.pop("version", VERSION), VERSION)
        except UserError as error:
            raise UserError(
                tr("{fault}. The file is left alone: it is neither used nor changed.", fault=error)
            ) from error
        return table, source.text()


def _write_setting(document: MutableMapping[str, Any], name: str, value: Any, before: Any) -> None:
    """Write one setting. In a table or a list of seats, the unchanged entries stay as typed."""
    written = document.get(_spelling(document, name))
    if isinstance(value, dict) and isinstance(written, MutableMapping):
        is_reset = value == getattr(Settings(), name)
        _update_table(written, value, before, is_reset)
    elif name in USUAL_BY_SEAT and isinstance(written, MutableSequence):
        _update_seats(written, value, before, USUAL_BY_SEAT[name])
    elif value is not None:  # TOML has no way to write None
        _set(document, name, value)


def _update_table(
    written: MutableMapping[str, Any], now: dict[str, Any], before: dict[str, Any], is_reset: bool
) -> None:
    """Write the entries that changed or are missing. A reset also replaces mistyped ones."""
    for entry, value in now.items():
        is_missing = _spelling(written, entry) not in written
        if is_reset or is_missing or value != before.get(entry):
            _set(written, entry, value)


def _update_seats(
    written: MutableSequence[Any], now: list[Any], before: list[Any], usual: list[Any]
) -> None:
    """Write the seats that changed, and remove those that the change dropped."""
    for seat, value in enumerate(now):
        old_value = before[seat] if seat < len(before) else usual[seat]
        if seat >= len(written):
            written.append(value)
        elif value != old_value:
            written[seat] = value
    dropped_seats = range(len(now), len(before))
    for seat in reversed(dropped_seats):
        if seat < len(written):
            del written[seat]


def _set(table: MutableMapping[str, Any], name: str, value: object) -> None:
    """Set an entry. If it has that value already, it keeps its form and its comment."""
    spelling = _spelling(table, name)
    if table.get(spelling) != value:
        table[spelling] = value


def _spelling(table: Mapping[str, Any], name: str) -> str:
    """The name as the player wrote it, in whatever letter case."""
    return next((written for written in table if written.lower() == name), name)
