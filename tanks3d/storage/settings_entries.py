"""Reading settings that a player has typed. A wrong entry is passed over, and only that entry."""

from collections.abc import Mapping
from typing import Any, Final

import msgspec

from tanks3d.errors import excerpt
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.settings import BINDABLE_KEYS, DEFAULT_KEYS, DEFAULT_PAD, Settings
from tanks3d.text import tr

USUAL_BY_SEAT: Final[dict[str, list[Any]]] = {
    "names": [""] * MOST_SEATS,
    "colours": list(range(MOST_SEATS)),
}
"""The lists in which an entry's position is its seat, and what stands in for a wrong one."""
_KEEP_THEIR_CASE: Final = ("rules", "mods", "names")
_SHORTCUTS: Final = ("camera1", "camera2", "camera3", "camera4", "camera5")
"""Actions that give up their default key to any other. Version 1 did not have them."""
_LONGEST_FAULT: Final = 100


def salvage(table: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """The settings that the right entries give, and what is wrong with each of the others."""
    good: dict[str, Any] = {}
    faults: list[str] = []
    for name, written in table.items():
        value = written if name in _KEEP_THEIR_CASE else _lowered(written)
        if name == "keys" and isinstance(value, dict):
            good[name] = _keys(value, faults)
        elif name == "pad" and isinstance(value, dict):
            good[name] = _pad(value, faults)
        elif isinstance(value, list) and _fits(name, []):
            good[name] = _list(name, value, faults)
        elif _fits(name, value, faults):
            good[name] = value
    return msgspec.convert(good, Settings), faults


def _lowered(value: object) -> object:
    if isinstance(value, dict):
        return {key.lower(): _lowered(inner) for key, inner in value.items()}
    if isinstance(value, str):
        return value.strip().lower()
    return value


def _fits(name: str, value: object, faults: list[str] | None = None, place: str = "") -> bool:
    """Whether a setting can have this value. If not, the reason is added to `faults`."""
    try:
        msgspec.convert({name: value}, Settings)
    except msgspec.ValidationError as error:
        if faults is not None:
            reason = str(error).partition(" - at")[0]
            faults.append(f"{excerpt(place or name)}: {reason[:_LONGEST_FAULT]}")
        return False
    return True


def _list(name: str, written: list[Any], faults: list[str]) -> list[Any]:
    usual = USUAL_BY_SEAT.get(name)
    if usual and len(written) > len(usual):
        _fits(name, [*usual, usual[0]], faults)  # for its message about the length
        written = written[: len(usual)]
    entries = []
    for index, entry in enumerate(written):
        if _fits(name, [entry], faults, place=f"{name} {index + 1}"):
            entries.append(entry)
        elif usual:
            entries.append(usual[index])
    return entries


def _pad(written: dict[str, Any], faults: list[str]) -> dict[str, Any]:
    buttons = dict(DEFAULT_PAD)
    for button, action in written.items():
        if button not in DEFAULT_PAD:
            faults.append("'pad': " + tr("{name} is not a button", name=excerpt(button)))
        elif _fits("pad", {button: action}, faults, place=f"pad.{button}"):
            buttons[button] = action
    return buttons


def _keys(written: dict[str, Any], faults: list[str]) -> dict[str, str]:
    """Every action's key. No two actions have the same."""
    owners = {
        key: action
        for action, key in DEFAULT_KEYS.items()
        if _keeps_its_default(action, written.get(action))
    }
    for action, key in written.items():
        if fault := _fault_in_binding(action, key, owners):
            faults.append(f"'keys': {fault}")
        else:
            owners[key] = action
    keys = {action: key for key, action in owners.items()}
    unbound = [action for action in DEFAULT_KEYS if action not in keys]
    for action in unbound:
        if DEFAULT_KEYS[action] not in owners:
            keys[action] = DEFAULT_KEYS[action]
    # Any action whose default is taken too gets a default that nothing else has.
    spare_keys = (key for key in DEFAULT_KEYS.values() if key not in keys.values())
    for action in unbound:
        if action not in keys:
            keys[action] = next(spare_keys)
    return {action: keys[action] for action in DEFAULT_KEYS}


def _keeps_its_default(action: str, written_key: object) -> bool:
    if written_key is None:
        return action not in _SHORTCUTS
    return written_key == DEFAULT_KEYS[action]


def _fault_in_binding(action: str, key: object, owners: Mapping[str, str]) -> str:
    if action not in DEFAULT_KEYS:
        return tr("{name} is not an action", name=excerpt(action))
    if not isinstance(key, str) or key not in BINDABLE_KEYS:
        shown = excerpt(key) if isinstance(key, str) else f"<{type(key).__name__}>"
        return tr("{key} is not a key that {action} can have", key=shown, action=action)
    if owners.get(key, action) != action:
        names = {"key": excerpt(key), "one": owners[key], "other": action}
        return tr("{key} is the key of both {one} and {other}", **names)
    return ""
