"""Reading a recording of version 1, which 0.1.1 wrote as gzipped JSON for two players.

Two things that such a recording lacks matter elsewhere too. It has no snapshot, so
`match/saves.py` plays it through. Its openings have `revives` off, which the campaign's rules obey.
"""

import re
import zlib
from array import array
from collections.abc import Iterator
from itertools import chain, islice, repeat
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Raw, Struct

from tanks3d.rules.game import Edition, Opening
from tanks3d.storage.recordings.model import (
    GZIP,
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
_MOST_QUOTES: Final = 100_000
_MOST_STAGES: Final = 100_000
_MOST_RUNS: Final = 2_000_000
_MOST_BYTES_OF_BOTS: Final = 100
_CAPTION: Final = re.compile(r" (?P<stage>\d{1,9}) · [\d:]+(?: · (?P<points>[\d,]{1,15}) points)?")
"""Such as " 4 · 3:20 · 14,100 points". It is the only place that has the stage and the score."""
_POWER_UPS: Final = {
    "helmet": {"effects": ["shield"], "model": "helmet"},
    "clock": {"effects": ["freeze"], "model": "clock"},
    "shovel": {"effects": ["fortify"], "model": "shovel"},
    "star": {"effects": ["star"], "model": "star"},
    "grenade": {"effects": ["blast"], "model": "grenade"},
    "tank": {"effects": ["life"], "model": "tank"},
}
_PAINTS: Final = {"basic": "#c3c8d2", "fast": "#e9f2ee", "power": "#d4a4e0", "armor": "#58a184"}
"""This and `_POWER_UPS` were code in 0.1.1, so its files lack them. They have all else."""

_Command = Annotated[int, Meta(ge=0, le=0xFFFFF)]


class _Stage(Struct):
    restarted: bool = False
    runs: list[tuple[Annotated[int, Meta(ge=1)], _Command, _Command]] = []
    """Each is a number of ticks, and the two players' commands throughout them."""


class _File(Struct):
    """The JSON. The parts that could be vast stay `Raw` until their size has been checked."""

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


def upgraded(body: memoryview) -> Recording:
    """Today's recording, from all that follows the first line of a file of version 1."""
    old = msgspec.json.decode(unpack(body, _MOST_UNPACKED, GZIP), type=_File)
    reached, score = _stage_and_score(old)
    fields = {
        "game": old.game,
        "started": old.started,
        "mode": old.mode,
        "pack": old.pack,
        "pack_key": old.board.split("/", 2)[-1],
        "stage": old.stage,
        "players": old.players,
        "stars": old.stars,
        "seed": old.seed,
        "practice": old.practice,
        "rules_name": old.rules_name,
        "rules": _rules(old),
        "levels": _levels(old),
        "parts": list(_parts(old)),
        "seats": _seats(old),
        "reached": reached,
        "score": score,
    }
    return msgspec.convert(fields, Recording)  # unlike the constructor, this checks the limits


def _check_size(name: str, size: int, most: int) -> None:
    """A few bytes of JSON can make a large object, so each part is measured before it is read."""
    if size > most:
        about = {"name": repr(name), "most": grouped(most)}
        raise PastLimit(tr("its part {name} is larger than {most}", **about))


def _rules(old: _File) -> bytes:
    _check_size("rules", len(old.rules), MOST_RULES)
    rules = msgspec.json.decode(old.rules, type=dict[str, dict[str, Any]])
    if battle := rules.get("battle"):
        enemies = msgspec.convert(battle.get("enemies"), dict[str, dict[str, int]])
        battle["enemies"] = {
            name: {"model": name, "paint": _PAINTS.get(name), **kind}
            for name, kind in enemies.items()
        }
        battle["power_ups"] = _POWER_UPS
        battle["upgrades"] = {}
    return msgspec.json.encode(rules)


def _levels(old: _File) -> list[bytes]:
    _check_size("levels", bytes(old.levels).count(b'"'), _MOST_QUOTES)
    texts = msgspec.json.decode(old.levels, type=list[str])
    return [zlib.compress(text.encode(), zlib.Z_BEST_SPEED) if text else b"" for text in texts]


def _seats(old: _File) -> list[Seat]:
    _check_size("bots", len(old.bots), _MOST_BYTES_OF_BOTS)
    bots = msgspec.json.decode(old.bots, type=list[int])
    return [Seat(computer="hunt" if seat in bots else "") for seat in range(old.players)]


def _stage_and_score(old: _File) -> tuple[int, int]:
    caption = _CAPTION.fullmatch(old.caption)
    if not caption:
        return old.stage, 0
    digits = (caption["points"] or "").replace(",", "")
    return int(caption["stage"]), int(digits or 0)


def _parts(old: _File) -> Iterator[Part]:
    _check_size("parts", bytes(old.parts).count(b"{"), _MOST_STAGES)
    _check_size("parts", bytes(old.parts).count(b"["), _MOST_RUNS)
    stages = msgspec.json.decode(old.parts, type=list[_Stage])
    lengths = [sum(ticks for ticks, _, _ in stage.runs) for stage in stages]
    if sum(lengths) != len(old.checks):
        raise ValueError(tr("its commands and its checks differ in length"))
    played = 0
    for index, (stage, length) in enumerate(zip(stages, lengths, strict=True)):
        opening = None
        if index > 0:
            opening = Opening(stage.restarted, revives=False, edition=Edition.V0_2)
        checks = old.checks[played : played + length]
        yield from _parts_of_stage(stage, opening, checks, old.players)
        played += length


def _parts_of_stage(
    stage: _Stage, opening: Opening | None, checks: bytes, seats: int
) -> Iterator[Part]:
    """At least one part, even for a stage with no ticks. Only the first has the opening."""
    streams = [_commands_of(stage, seat) for seat in range(seats)]
    for start in range(0, max(len(checks), 1), PART_TICKS):
        commands = [array("I", islice(stream, PART_TICKS)) for stream in streams]
        yield Part.of(opening, commands, checks[start : start + PART_TICKS])
        opening = None


def _commands_of(stage: _Stage, seat: int) -> Iterator[int]:
    """One seat's command for each tick."""
    runs = (repeat(commands[seat], ticks) for ticks, *commands in stage.runs)
    return chain.from_iterable(runs)
