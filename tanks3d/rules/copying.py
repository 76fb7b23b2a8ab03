"""Copying a game's state, which is dataclasses of plain values.

Network play does this on every frame, and `copy.deepcopy` is too slow for that.

A field that is added to one of the dataclasses is in every snapshot from then on. Its default is
what it gets from older snapshots, so the default must mean "as before".
"""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")
Copier = Callable[[Any], Any]


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def _copy_list(values: Iterable[Any]) -> list[Any]:
    copies = []
    for value in values:
        copy = _COPIERS[type(value)]
        copies.append(copy(value) if copy else value)
    return copies


def _copier_for(kind: Any) -> Copier | None:
    """None for a type whose values cannot change, and so need no copy."""
    can_change = is_dataclass(kind) and not kind.__dataclass_params__.frozen  # type: ignore[union-attr]
    if not can_change:
        return None
    values_of = attrgetter(*_field_names(kind))
    return lambda record: kind(*_copy_list(values_of(record)))


class _Copiers(dict[type, Copier | None]):
    """The function that copies each type, made when that type is first met."""

    def __missing__(self, kind: type) -> Copier | None:
        self[kind] = _copier_for(kind)
        return self[kind]


_COPIERS = _Copiers({list: _copy_list, dict: dict.copy})


def copied(value: T) -> T:
    """A deep copy, except that a dict's values are shared."""
    result: T = _copy_list([value])[0]
    return result


def extracted(kind: type[T], holder: T) -> T:
    """A copy of the part of `holder` that its base class `kind` declares."""
    values = [getattr(holder, name) for name in _field_names(kind)]  # type: ignore[arg-type]
    return kind(*_copy_list(values))


def overwrite(holder: object, record: object) -> None:
    """The reverse of `extracted`. The record is left as it is, and can be used again."""
    for name in _field_names(type(record)):  # type: ignore[arg-type]
        setattr(holder, name, copied(getattr(record, name)))
