"""Our own stages, written out in other projects' formats."""

import json

from tanks3d.rules.battle.data.rosters import classic_roster
from tanks3d.rules.level import BRICK, CLASSIC_KINDS, EMPTY, Level, ring

_PICTURE = ["......", "#@~%-.", "......"]
_TILES = [row.ljust(13, ".") for row in _PICTURE] + ["." * 13] * 10
_CELLS = ["".join(2 * symbol for symbol in row) for row in _TILES for _ in range(2)]
SAMPLER = Level.usual("sampler", _CELLS).painted([(0, 8), (1, 8)], BRICK)
SAMPLER = SAMPLER.painted(ring(SAMPLER.base, 2), EMPTY).painted(ring(SAMPLER.base, 1), BRICK)
"""Every terrain, ice included, and a half tile."""


def tiles(level):
    return [
        [level.cells[y][x : x + 2] + level.cells[y + 1][x : x + 2] for x in range(0, 26, 2)]
        for y in range(0, 26, 2)
    ]


def stage_bytes(level):
    halves = [".#.#", "..##", "#.#.", "##..", "####"]
    codes = [*halves, *(half.replace("#", "@") for half in halves), "~~~~", "%%%%", "----"]
    digit = {tile: f"{code:x}" for code, tile in enumerate(codes)}
    return bytes.fromhex(
        "".join("".join(digit.get(t, "d") for t in row) + "d" for row in tiles(level))
    )


def rom(level, padding=0):
    data = bytearray(b"NES\x1a\x01\x01".ljust(24_592, b"\0"))
    for stage in range(35):
        roster = classic_roster(stage + 1)
        for group, kind in enumerate(CLASSIC_KINDS):
            data[0x24FC + 4 * stage + group] = 0x80 + 0x20 * group
            data[0x2588 + 4 * stage + group] = roster.count(kind)
        data[0x308A + 91 * stage : 0x308A + 91 * (stage + 1)] = stage_bytes(level)
    return bytes(data[:16] + bytes(padding) + data[16:])


def token_json(level, letters, bots):
    letter = dict(zip(".#@~%-", letters, strict=True))

    def token(tile):
        symbol = next((symbol for symbol in tile if symbol != "."), ".")
        mask = sum(1 << bit for bit in range(4) if tile[bit] != ".")
        return letter[symbol] + f"{mask:x}" * (symbol in "#@")

    rows = [[token(tile) for tile in row] for row in tiles(level)]
    rows[12][6] = "E"
    return json.dumps(
        {"name": "t", "map": ["  ".join(row) for row in rows], "bots": bots}, indent=1
    ).encode()


def rectangle_json(level, *extra):
    names = {"#": "brick", "@": "steel", "~": "water", "%": "jungle", "-": "ice"}
    regions = [
        {"type": names[symbol], "x": 32 * x, "y": 32 * y, "width": 32, "height": 32}
        for y, row in enumerate(level.cells[:22])
        for x, symbol in enumerate(row)
        if symbol != "."
    ]
    enemy = {"list": [{"tier": "b"}, {"tier": "d", "drop": True}], "locations": [{"x": 64, "y": 0}]}
    return json.dumps(
        {"terrain": {"regions": [*regions, *extra]}, "spawn": {"enemy": enemy}}, indent=1
    ).encode()


TILESET = "<tileset>{}</tileset>".format(
    "".join(
        f'<tile id="{n}"><properties><property name="tile_type" value="{name}"/></properties>'
        "</tile>"
        for n, name in enumerate(["BRICK", "STEEL", "WATER", "BUSH", "ICE"])
    )
)


def tmx(level, tileset=None, data=None):
    numbers = ",\n".join(
        ",".join(str(".#@~%-".index(symbol)) for symbol in row) for row in level.cells
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="26" height="26" tilewidth="8" tileheight="8">
<properties><property name="enemy_fast" value="1"/><property name="enemy_armor" value="1"/>
<property name="spawn_interval" value="2.5"/>
<property name="powerup_carriers" value="1"/></properties>
{tileset or TILESET.replace("<tileset", '<tileset firstgid="1"')}
<layer>{data or f'<data encoding="csv">{numbers}</data>'}</layer>
<objectgroup><object name="enemy_spawn" x="16" y="0"/></objectgroup>
</map>""".encode()


def tank_1990(levels, padding=0):
    """Laid out as that game's file is. Its maps have padding other than D, as these do."""
    data = bytearray(b"NES\x1a\x02\x01".ljust(40_976, b"\0"))
    sets = [(12 * (n % 3), 12) for n in range(6)] + [(0, 36)]
    for n, (first, count) in enumerate(sets):
        address = 0x7040 + 91 * first + 0x7FF0
        data[0x643B + 3 * n : 0x643E + 3 * n] = address.to_bytes(2, "little") + bytes([count])
    names = b"".join(b"TANK %c\xff\xff" % letter for letter in b"ABCDEFGHIJKLMN") + b"1990"
    data[0x6580 : 0x6580 + len(names)] = names
    data[0x2A10 : 0x2A10 + 280] = b"\x80" * 140 + bytes([5]) * 140  # leftovers like rosters
    for n, level in enumerate(levels):
        stage = bytearray(stage_bytes(level))
        stage[6], stage[87] = stage[6] & 0xF0 | 4, 0x9D  # padding, and steel on the base
        data[0x7040 + 91 * n : 0x7040 + 91 * (n + 1)] = stage
    return bytes(data[:16] + bytes(padding) + data[16:])
