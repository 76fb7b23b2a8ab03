"""Copying a game's state, which is dataclasses of plain values.

A field that is added to one of them is in every snapshot from then on. Its default is what it
gets from older snapshots, so it must mean "as before".
"""

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


@cache
def _names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def _copy_list(values: Iterable[Any]) -> list[Any]:
    return [copy(value) if (copy := _COPIERS[type(value)]) else value for value in values]


class _Copiers(dict[type, Callable[[Any], Any] | None]):
    """By type. What cannot change needs none."""

    def __missing__(self, kind: Any) -> Callable[[Any], Any] | None:
        self[kind] = None
        if hasattr(kind, "__dataclass_params__") and not kind.__dataclass_params__.frozen:
            read = attrgetter(*_names(kind))
            self[kind] = lambda record: kind(*_copy_list(read(record)))
        return self[kind]


_COPIERS = _Copiers({list: _copy_list, dict: dict.copy})


def copied(value: T) -> T:
    """A deep copy, but for a dict's values."""
    result: T = _copy_list([value])[0]
    return result


def extracted(kind: type[T], holder: T) -> T:
    """A copy of the part of `holder` that its base class `kind` declares."""
    return kind(*_copy_list([getattr(holder, name) for name in _names(kind)]))  # type: ignore[arg-type]


def overwrite(holder: object, record: object) -> None:
    """The reverse of `extracted`. The record is left as it is, and can be used again."""
    for name in _names(type(record)):  # type: ignore[arg-type]
        setattr(holder, name, copied(getattr(record, name)))
