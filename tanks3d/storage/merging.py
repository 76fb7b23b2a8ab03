"""Laying a table from a file over frozen dataclasses, within the limits in their annotations."""

import re
from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from difflib import get_close_matches
from typing import Any, Final, Literal, get_args, get_origin

from tanks3d.errors import excerpt
from tanks3d.rules.battle.data.catalogue import KIND_NAME
from tanks3d.text import tr

_MOST_KINDS: Final = 100
_MOST_CHOICES: Final = 8


def limits_of(annotation: Any) -> range:
    return next(extra for extra in get_args(annotation) if isinstance(extra, range))


def merged(
    usual: Any, given: object, annotation: Any = None, where: str = "", whole: bool = False
) -> Any:
    """`usual` with what is `given` laid over it. A ValueError names the key that is wrong.

    A preset adds to the catalogues. A recording's are `whole`: they hold exactly what it lists.
    """
    inner = get_args(annotation)
    if is_dataclass(usual) and not isinstance(usual, type):
        types = {field.name: field.type for field in fields(usual)}
        changes = {}
        for key, path, value in _entries(given, where):
            if key not in types:
                raise unknown_key(path, types)
            changes[key] = merged(getattr(usual, key), value, types[key], path, whole)
        return replace(usual, **changes)
    if get_origin(annotation) is dict:
        return _merged_catalogue(usual, given, inner[1], where, whole)
    if get_origin(annotation) is tuple:
        free = get_origin(inner[0]) is Literal
        if not isinstance(given, list) or (free and len(given) > _MOST_CHOICES):
            raise ValueError(tr("{key} must be a short list", key=where))
        if not free and len(given) != len(usual):
            raise ValueError(tr("{key} must be a list of {length}", key=where, length=len(usual)))
        return tuple(
            merged(None if free else usual[n], value, inner[0], f"{where}[{n}]", whole)
            for n, value in enumerate(given)
        )
    return _checked(given, annotation, where)


def _entries(given: object, where: str) -> list[tuple[str, str, object]]:
    if not isinstance(given, dict):
        raise ValueError(tr("{key} must be a table", key=where or "rules"))
    return [(k.lower(), f"{where}.{k.lower()}".lstrip("."), value) for k, value in given.items()]


def unknown_key(path: str, known: Iterable[str]) -> ValueError:
    choices = get_close_matches(path.rpartition(".")[2][:80], known, 1) or list(known)[:8]
    return ValueError(
        tr(
            "unknown key {key}; did you mean {keys}?",
            key=excerpt(path, 80),
            keys=" / ".join(choices),
        )
    )


def _merged_catalogue(
    usual: dict[str, Any], given: object, kind: Any, where: str, whole: bool
) -> dict[str, Any]:
    table = {} if whole else dict(usual)
    for key, path, value in _entries(given, where):
        if not KIND_NAME.fullmatch(key) or len(table) > _MOST_KINDS:
            cause = tr(
                "{key}: there can be {most} kinds, named with a to z, digits and _",
                key=excerpt(path, 80),
                most=_MOST_KINDS,
            )
            raise ValueError(cause)
        start = usual.get(key)
        if is_dataclass(kind):
            changes = {name: inner for name, _, inner in _entries(value, path)}
            if (like := changes.pop("like", None)) is not None:
                start = table[_checked(like, Literal[tuple(table)], f"{path}.like")]
            elif start is None and not whole:
                cause = tr(
                    '{fault} A new kind needs a line such as like = "{name}".',
                    fault=unknown_key(path, table),
                    name=next(iter(table)),
                )
                raise ValueError(cause)
            start, value = start or kind(), changes  # type: ignore[operator]
        table[key] = merged(start, value, kind, path, whole)
    return table


def _checked(given: object, annotation: Any, key: str) -> Any:
    huge = isinstance(given, int) and abs(given) > 10**30  # Python will not print it in decimal
    shown = (
        "…" if isinstance(given, dict | list) else excerpt(f"{given:#x}" if huge else str(given))
    )
    limits, word = get_args(annotation), given.strip().lower() if isinstance(given, str) else ""
    if annotation is bool:
        if isinstance(given, bool):
            return given
        cause = tr("{key} must be true or false, not {value}", key=key, value=shown)
    elif get_origin(annotation) is Literal:
        if word in limits:
            return word
        choices = ", ".join(limits)
        cause = tr(
            "{key} must be one of {choices}, not {value}", key=key, choices=choices, value=shown
        )
    elif isinstance(limits[1], re.Pattern):
        if limits[1].fullmatch(word):
            return word
        cause = tr(
            '{key} must be written like "{example}", not {value}',
            key=key,
            example=limits[2],
            value=shown,
        )
    else:
        whole = int(given) if isinstance(given, float) and given.is_integer() else given
        if type(whole) is int and whole in limits[1]:
            return whole
        low, high = limits[1][0], limits[1][-1]
        cause = tr(
            "{key} must be a whole number from {low} to {high}, not {value}",
            key=key,
            low=low,
            high=high,
            value=shown,
        )
    raise ValueError(cause)
