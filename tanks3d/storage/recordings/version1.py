"""Recordings of version 1, which were gzipped JSON for two players, read as today's."""

import re
import zlib
from array import array
from collections.abc import Iterator
from itertools import chain, islice, repeat, starmap
from operator import itemgetter
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Raw, Struct

from tanks3d.rules.game import Edition, Opening
from tanks3d.storage.recordings.model import (
    MOST_RULES,
    PART_TICKS,
    Label,
    Part,
    PastLimit,
    Recording,
    unpack,
)
from tanks3d.storage.seats import Seat
from tanks3d.text import grouped, tr

_MOST_UNPACKED: Final = 128 << 20
_GZIP: Final = 16
_POWER_UPS: Final = {
    "helmet": {"effects": ["shield"]}, "clock": {"effects": ["freeze"]},
    "shovel": {"effects": ["fortify"]}, "star": {"effects": ["star"]},
    "grenade": {"effects": ["blast"]}, "tank": {"effects": ["life"]},
}  # fmt: skip
_EVERY_ENEMY: Final = {"size": 2, "behaviour": "wanderer"}
"""With the above, what was code then and is data now. The file has every other number."""

_Command = Annotated[int, Meta(ge=0, le=0xFFFFF)]


class _Stage(Struct):
    restarted: bool = False
    runs: list[tuple[Annotated[int, Meta(ge=1)], _Command, _Command]] = []


class _File(Struct):
    game: Label
    started: Label
    mode: Label
    pack: Label
    board: Label
    stage: int
    players: Annotated[int, Meta(ge=1, le=2)]
    stars: int
    seed: int
    practice: bool
    rules_name: Label
    checks: bytes
    bots: Raw
    rules: Raw
    levels: Raw
    parts: Raw
    caption: Label = ""


def _decoded(name: str, raw: Raw, shape: Any, most: dict[bytes, int]) -> Any:
    """A few bytes of JSON can make a large object, so the marks that would are counted first."""
    for mark, limit in most.items():
        if (bytes(raw).count(mark) if mark else len(raw)) > limit:
            raise PastLimit(
                tr("its part {name} is larger than {most}", name=repr(name), most=grouped(limit))
            )
    return msgspec.json.decode(raw, type=shape)


def _parts(stages: list[_Stage], checks: bytes, seats: int) -> Iterator[Part]:
    if sum(run[0] for stage in stages for run in stage.runs) != len(checks):
        raise ValueError(tr("its commands and its checks differ in length"))
    played = 0
    for index, stage in enumerate(stages):
        opening = Opening(stage.restarted, revives=False, edition=Edition.V0_2) if index else None
        columns = [
            chain.from_iterable(starmap(repeat, map(itemgetter(seat + 1, 0), stage.runs)))
            for seat in range(seats)
        ]
        end = played + sum(run[0] for run in stage.runs)
        for start in range(played, max(end, played + 1), PART_TICKS):
            commands = [array("I", islice(column, PART_TICKS)) for column in columns]
            yield Part.of(opening, commands, checks[start : min(start + PART_TICKS, end)])
            opening = None
        played = end


def upgraded(body: memoryview) -> Recording:
    old = msgspec.json.decode(unpack(body, _MOST_UNPACKED, _GZIP), type=_File)
    rules = _decoded("rules", old.rules, dict[str, dict[str, Any]], {b"": MOST_RULES})
    if battle := rules.get("battle"):
        enemies = msgspec.convert(battle.get("enemies"), dict[str, dict[str, int]])
        battle["enemies"] = {name: _EVERY_ENEMY | kind for name, kind in enemies.items()}
        battle["power_ups"], battle["upgrades"] = _POWER_UPS, {}
    levels = _decoded("levels", old.levels, list[str], {b'"': 100_000})
    stages = _decoded("parts", old.parts, list[_Stage], {b"{": 100_000, b"[": 2_000_000})
    bots = _decoded("bots", old.bots, list[int], {b"": 100})
    told = re.fullmatch(r" (\d{1,9}) · [\d:]+(?: · ([\d,]{1,15}) points)?", old.caption)
    copied = ("game", "started", "mode", "pack", "stage", "players", "stars", "seed", "practice")
    new = {
        **{name: getattr(old, name) for name in (*copied, "rules_name")},
        "pack_key": old.board.split("/", 2)[-1],
        "seats": [Seat(computer="hunt" if seat in bots else "") for seat in range(old.players)],
        "rules": msgspec.json.encode(rules),
        "levels": [zlib.compress(text.encode(), 1) if text else b"" for text in levels],
        "parts": list(_parts(stages, old.checks, old.players)),
        "reached": int(told[1]) if told else old.stage,
        "score": int("0" + (told[2] or "").replace(",", "")) if told else 0,
    }
    return msgspec.convert(new, Recording)
