"""Write presets/classic.toml from the rules' own defaults:  python -m tools.build_presets

Its comments are the docstrings of the rules' dataclasses, so a number is changed in one place.
"""

import ast
import inspect
import json
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from itertools import pairwise
from typing import Any, Final, Literal, get_args, get_origin

from tanks3d.assets import SHIPPED
from tanks3d.rules.battle.data.upgrades import Kit, Upgrade
from tanks3d.rules.preset import Preset
from tanks3d.storage.presets import VERSION

PATH: Final = SHIPPED / "presets/classic.toml"
_HEADING: Final = f"""\
# The original's rules. Copy this file, change what you like and delete the rest:
# whatever a preset leaves out stays as it is here.
#
# A tick is 1/60 s, a beat is 64 ticks, and a step is a tick on which a given tank acts.
# Tank speeds are pixels per 8 ticks (1-16); shell speeds are pixels per tick (1-4).
version = {VERSION}"""
_CHOSEN_IN_THE_GAME: Final = ("difficulty",)


def _field_docs(kind: type) -> dict[str, str]:
    """The docstring under each field, which Python itself does not keep."""
    (definition,) = ast.parse(inspect.getsource(kind)).body
    assert isinstance(definition, ast.ClassDef)
    docs = {}
    if kind is Upgrade:  # the first of the kinds of kit, so it explains their keys
        docs = _field_docs(Kit)
    for field, following in pairwise(definition.body):
        if isinstance(field, ast.AnnAssign) and isinstance(following, ast.Expr):
            docs[ast.unparse(field.target)] = ast.literal_eval(following.value)
    return docs


def _class_comment(kind: type) -> list[str]:
    doc = inspect.getdoc(kind) or ""
    if doc.startswith(f"{kind.__name__}("):  # a dataclass with no docstring gets its signature
        return []
    return [f"# {line}".rstrip() for line in doc.splitlines()]


def _choices(annotation: Any) -> str:
    if get_origin(annotation) is Literal:
        return f"One of: {', '.join(get_args(annotation))}."
    if get_origin(annotation) is tuple and get_origin(get_args(annotation)[0]) is Literal:
        return f"Any of: {', '.join(get_args(get_args(annotation)[0]))}."
    return ""


def _remarks(kind: type) -> dict[str, str]:
    """What there is to say of each field: its docstring, and its choices."""
    docs = _field_docs(kind)
    remarks = {}
    for field in fields(kind):
        remark = f"{docs.get(field.name, '')} {_choices(field.type)}".strip()
        if remark:
            remarks[field.name] = remark.replace("`", "")
    return remarks


def _row(record: Any, whole: bool) -> str:
    """A dataclass as an inline table: all of it, or what differs from its class's defaults."""
    values = [(field, getattr(record, field.name)) for field in fields(record)]
    shown = [
        f"{field.name} = {json.dumps(value)}"
        for field, value in values
        if whole or value != field.default
    ]
    return f"{{ {', '.join(shown)} }}"


def _catalogue(name: str, entries: dict[str, Any]) -> Iterator[str]:
    """The first row shows every key. The others show only what sets them apart."""
    first = next(iter(entries.values()))
    yield ""
    if not is_dataclass(first):
        yield f"[{name}]"
        yield from (f"{key} = {value}" for key, value in entries.items())
        return
    yield from _class_comment(type(first))
    yield "#"
    for key, remark in _remarks(type(first)).items():
        yield f"# {key}: {' '.join(remark.split())}"  # a remark of several lines goes on one
    yield f"[{name}]"
    yield from (f"{key} = {_row(entry, whole=entry is first)}" for key, entry in entries.items())


def _table(name: str, record: Any) -> Iterator[str]:
    remarks = _remarks(type(record))
    inner_tables: list[str] = []
    yield ""
    yield from _class_comment(type(record))
    yield f"[{name}]"
    for field in fields(record):
        value = getattr(record, field.name)
        remark = f"  # {remarks[field.name]}" if field.name in remarks else ""
        if field.name in _CHOSEN_IN_THE_GAME:
            continue
        if isinstance(value, dict):
            inner_tables += _catalogue(f"{name}.{field.name}", value)
        elif is_dataclass(value):
            inner_tables += _table(f"{name}.{field.name}", value)
        elif isinstance(value, tuple) and is_dataclass(value[0]):
            yield f"{field.name} = [{remark}"
            yield from (f"  {_row(entry, whole=True)}," for entry in value)
            yield "]"
        else:
            yield f"{field.name} = {json.dumps(value)}{remark}"
    yield from inner_tables


def classic_text() -> str:
    lines = [_HEADING]
    for section in fields(Preset):
        lines += _table(section.name, getattr(Preset(), section.name))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(classic_text(), "utf-8", newline="\n")
