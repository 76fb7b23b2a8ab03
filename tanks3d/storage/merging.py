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
_MOST_SUGGESTIONS: Final = 8
_LONGEST_KEY_SHOWN: Final = 80
_HUGE: Final = 10**30
"""Python refuses to print a vast number in decimal, so any above this is shown in hexadecimal."""


def limits_of(annotation: Any) -> range:
    """The range in an annotation such as `Annotated[int, range(1, 100)]`."""
    return next(extra for extra in get_args(annotation) if isinstance(extra, range))


def merged(
    usual: Any, given: object, annotation: Any = None, where: str = "", whole: bool = False
) -> Any:
    """`usual` with what is `given` laid over it. A ValueError names the key that is wrong.

    `annotation` is the type of the field that holds `usual`, and `where` is its dotted key.
    A preset adds to the catalogues. A recording's rules are `whole`: its catalogues hold exactly
    what it lists, and a key that it lacks is one of a later release, which must change nothing.
    """
    if is_dataclass(usual) and not isinstance(usual, type):
        return _merged_dataclass(usual, given, where, whole)
    if get_origin(annotation) is dict:
        _, entry_type = get_args(annotation)
        return _merged_catalogue(usual, given, entry_type, where, whole)
    if get_origin(annotation) is tuple:
        item_type = get_args(annotation)[0]
        return _merged_tuple(usual, given, item_type, where, whole)
    return _checked(given, annotation, where)


def unknown_key(path: str, known: Iterable[str]) -> ValueError:
    """An error that suggests the nearest of the `known` keys, or else lists the first few."""
    key = path.rpartition(".")[2][:_LONGEST_KEY_SHOWN]
    suggestions = get_close_matches(key, known, n=1) or list(known)[:_MOST_SUGGESTIONS]
    about = {"key": excerpt(path, _LONGEST_KEY_SHOWN), "keys": " / ".join(suggestions)}
    return ValueError(tr("unknown key {key}; did you mean {keys}?", **about))


def _entries(given: object, where: str) -> list[tuple[str, str, object]]:
    """Each entry of a table: its key in lower case, its whole dotted key, and its value."""
    if not isinstance(given, dict):
        raise ValueError(tr("{key} must be a table", key=where or "rules"))
    entries = []
    for written_key, value in given.items():
        key = written_key.lower()
        entries.append((key, f"{where}.{key}" if where else key, value))
    return entries


def _as_before(usual: Any) -> dict[str, Any]:
    """What a recording means by lacking a key, where that is not the key's default.

    A catalogue is empty. Any other field says so itself, as `before` in its metadata.
    """
    values: dict[str, Any] = {}
    for field in fields(usual):
        if get_origin(field.type) is dict:
            values[field.name] = {}
        elif "before" in field.metadata:
            values[field.name] = field.metadata["before"]
    return values


def _merged_dataclass(usual: Any, given: object, where: str, whole: bool) -> Any:
    types = {field.name: field.type for field in fields(usual)}
    changes = _as_before(usual) if whole else {}
    for key, path, value in _entries(given, where):
        if key not in types:
            raise unknown_key(path, types)
        changes[key] = merged(getattr(usual, key), value, types[key], path, whole)
    return replace(usual, **changes)


def _merged_tuple(
    usual: Any, given: object, item_type: Any, where: str, whole: bool
) -> tuple[Any, ...]:
    """A list of choices, such as attacks, can have any length. Any other list keeps its length."""
    is_list_of_choices = get_origin(item_type) is Literal
    if not isinstance(given, list) or (is_list_of_choices and len(given) > _MOST_CHOICES):
        raise ValueError(tr("{key} must be a short list", key=where))
    if not is_list_of_choices and len(given) != len(usual):
        raise ValueError(tr("{key} must be a list of {length}", key=where, length=len(usual)))
    items = []
    for index, value in enumerate(given):
        usual_item = None if is_list_of_choices else usual[index]
        items.append(merged(usual_item, value, item_type, f"{where}[{index}]", whole))
    return tuple(items)


def _merged_catalogue(
    usual: dict[str, Any], given: object, entry_type: Any, where: str, whole: bool
) -> dict[str, Any]:
    """A table whose keys are the names of kinds, to which a file can add its own."""
    catalogue = {} if whole else dict(usual)
    for name, path, value in _entries(given, where):
        if not KIND_NAME.fullmatch(name) or len(catalogue) > _MOST_KINDS:
            about = {"key": excerpt(path, _LONGEST_KEY_SHOWN), "most": _MOST_KINDS}
            raise ValueError(
                tr("{key}: there can be {most} kinds, named with a to z, digits and _", **about)
            )
        if not is_dataclass(entry_type):
            catalogue[name] = _checked(value, entry_type, path)
            continue
        changes = {key: inner for key, _, inner in _entries(value, path)}
        like = changes.pop("like", None)
        if like is not None:
            start = catalogue[_checked_choice(like, tuple(catalogue), f"{path}.like")]
        elif whole:
            start = entry_type()  # type: ignore[operator]
        elif name in usual:
            start = usual[name]
        else:
            raise _needs_like(path, catalogue)
        catalogue[name] = _merged_dataclass(start, changes, path, whole)
    return catalogue


def _needs_like(path: str, catalogue: dict[str, Any]) -> ValueError:
    about = {"fault": unknown_key(path, catalogue), "name": next(iter(catalogue))}
    return ValueError(tr('{fault} A new kind needs a line such as like = "{name}".', **about))


def _checked(given: object, annotation: Any, key: str) -> Any:
    """A single value, if it is one that the annotation allows."""
    if annotation is bool:
        return _checked_switch(given, key)
    if get_origin(annotation) is Literal:
        return _checked_choice(given, get_args(annotation), key)
    _, limit, *example = get_args(annotation)
    if isinstance(limit, re.Pattern):
        return _checked_text(given, limit, example[0], key)
    return _checked_number(given, limit, key)


def _checked_switch(given: object, key: str) -> bool:
    if isinstance(given, bool):
        return given
    raise ValueError(tr("{key} must be true or false, not {value}", key=key, value=_shown(given)))


def _checked_choice(given: object, choices: tuple[str, ...], key: str) -> str:
    if _word(given) in choices:
        return _word(given)
    about = {"key": key, "choices": ", ".join(choices), "value": _shown(given)}
    raise ValueError(tr("{key} must be one of {choices}, not {value}", **about))


def _checked_text(given: object, pattern: re.Pattern[str], example: str, key: str) -> str:
    if pattern.fullmatch(_word(given)):
        return _word(given)
    about = {"key": key, "example": example, "value": _shown(given)}
    raise ValueError(tr('{key} must be written like "{example}", not {value}', **about))


def _checked_number(given: object, limits: range, key: str) -> int:
    number = int(given) if isinstance(given, float) and given.is_integer() else given
    if type(number) is int and number in limits:  # `isinstance` would let true and false pass
        return number
    about = {"key": key, "low": limits[0], "high": limits[-1], "value": _shown(given)}
    raise ValueError(tr("{key} must be a whole number from {low} to {high}, not {value}", **about))


def _word(given: object) -> str:
    """Text in lower case and without spaces around it. Any other value gives no word."""
    return given.strip().lower() if isinstance(given, str) else ""


def _shown(given: object) -> str:
    """A wrong value, as it is quoted in a message."""
    if isinstance(given, dict | list):
        return "…"
    if isinstance(given, int) and abs(given) > _HUGE:
        return excerpt(f"{given:#x}")
    return excerpt(str(given))
