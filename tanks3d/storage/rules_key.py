"""The key that scores are kept under for a set of rules. It must stay the same in every release."""

import json
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from typing import Any, Final

from tanks3d.assets import SHIPPED
from tanks3d.rules.difficulties import NORMAL
from tanks3d.rules.preset import Preset
from tanks3d.storage.merging import merged
from tanks3d.storage.source import Source

_CLASSIC_KEY: Final = "classic"
_KEY_DIGITS: Final = 12
_FORMER_RELEASES: Final = ("0.2", "0.3.0")
"""Their classic rules are in `presets/former/`."""
_NOT_IN_KEYS: Final = ("model_percent", "model_turn", "shot_sound")
"""Settings that only change looks. `model` and `paint` do too, but released keys include them."""


def rules_key(preset: Preset, sections: tuple[str, ...], difficulty: str) -> str:
    """A digest of how these sections differ from Classic, and the difficulty."""
    ours = _tables(preset, sections)
    usual, formers = _classic_tables(sections)
    suffix = ""
    if "battle" in sections and difficulty != NORMAL:
        # By name, so that the scores can stay where they are when a release tunes it.
        suffix = f"+{difficulty}"
        ours["battle"]["difficulty"] = usual["battle"]["difficulty"]
    if "battle" in sections:
        _drop_later_fields(ours["battle"])
    changes = _differences(ours, usual, formers)
    if not changes:
        return _CLASSIC_KEY + suffix
    digest = sha256(json.dumps(changes, sort_keys=True).encode()).hexdigest()
    return digest[:_KEY_DIGITS] + suffix


def _tables(preset: Preset, sections: tuple[str, ...]) -> dict[str, Any]:
    return {name: asdict(getattr(preset, name)) for name in sections}


@cache
def _classic_tables(sections: tuple[str, ...]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """These sections of Classic, as they are today and as each former release had them."""
    formers = [_tables(_former_classic(release), sections) for release in _FORMER_RELEASES]
    return _tables(Preset(), sections), formers


@cache
def _former_table(release: str) -> dict[str, Any]:
    table = Source.from_file(SHIPPED / f"presets/former/{release}.toml").toml()
    del table["version"]
    return table


@cache
def _former_classic(release: str) -> Preset:
    preset: Preset = merged(Preset(), _former_table(release), whole=True)
    return preset


def _drop_later_fields(battle: dict[str, Any]) -> None:
    """Take out of each kind the fields that 0.2 lacked, where they say "as before".

    A preset's own kind differs from Classic in every field, so a new field would change its key.
    """
    for catalogue in ("enemies", "power_ups", "upgrades"):
        former_rows = _former_table("0.2")["battle"][catalogue].values()
        former_fields = {key for row in former_rows for key in row}
        a_former_kind = next(iter(getattr(_former_classic("0.2").battle, catalogue).values()))
        for key, as_before in asdict(a_former_kind).items():
            for kind in battle[catalogue].values():
                if key not in former_fields and kind[key] == as_before:
                    del kind[key]


def _differences(value: Any, usual: Any, formers: list[Any]) -> Any:
    """The parts of `value` that are neither as usual, nor as was usual in a former release.

    Only these go into a key, so that a new or retuned setting leaves old scores where they are.
    """
    if isinstance(value, tuple):
        if len(value) != len(usual or ()):
            return value
        return _differences(_by_index(value), _by_index(usual), list(map(_by_index, formers)))
    if not isinstance(value, dict):
        return value
    changes = {}
    for key, inner in value.items():
        usual_inner = usual.get(key) if usual else None
        former_inners = [former.get(key) if former else None for former in formers]
        if inner not in (usual_inner, *former_inners) and not _is_left_out(key, inner):
            changes[key] = _differences(inner, usual_inner, former_inners)
    # An older game's catalogue lacks the later kinds, which is no difference.
    return {key: change for key, change in changes.items() if change != {}}


def _by_index(items: tuple[Any, ...] | None) -> dict[int, Any]:
    return dict(enumerate(items or ()))


def _is_left_out(key: object, value: object) -> bool:
    return key in _NOT_IN_KEYS and not isinstance(value, dict)  # a kind could have such a name
