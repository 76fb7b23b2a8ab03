import base64
import zipfile
import zlib
from io import BytesIO
from random import Random

import pytest

from tanks3d.assets import asset
from tanks3d.errors import UserError
from tanks3d.levels.collection import library, packs
from tanks3d.levels.ours import native
from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.audit import audit
from tanks3d.rules.battle.data.rosters import classic_roster
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.level import STEEL, tile_cells
from tests.storage import samples
from tests.storage.samples import SAMPLER
from tests.support import tanks3d


def zipped(files):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


WITH_ROSTER = {
    "tokens": samples.token_json(SAMPLER, "XBTRFS", ["1*fast", "1*armor"]),
    "other tokens": samples.token_json(SAMPLER, "OBSWTI", ["L2x1", "L4x1"]),
    "rectangles": samples.rectangle_json(SAMPLER),
    "tiled": samples.tmx(SAMPLER),
}
OUTSIDE_TILESET = '<tileset firstgid="1" source="../art/tiles.tsx"/>'
EVERY_FORMAT = WITH_ROSTER | {
    "text": "\n".join(SAMPLER.cells).encode(),
    "native": native.write(SAMPLER).encode(),
    "stage": samples.stage_bytes(SAMPLER),
    "stages": samples.stage_bytes(SAMPLER) * 3,
    "rom": samples.rom(SAMPLER),
    "1990": samples.tank_1990([SAMPLER] * 36),
    "script": b"const stage = [\n%s];" % "".join(f'"{row}",\n' for row in SAMPLER.cells).encode(),
    "zip": zipped(
        {"p/maps/1.tmx": samples.tmx(SAMPLER, OUTSIDE_TILESET), "p/art/tiles.tsx": samples.TILESET}
    ),
}


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "any name").write_bytes(data)
        return packs.read_pack(tmp_path / "any name")

    return read


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_every_format_gives_the_same_terrain(read, name):
    assert read(EVERY_FORMAT[name]).level(1).cells == SAMPLER.cells


@pytest.mark.parametrize("name", WITH_ROSTER)
@pytest.mark.parametrize("before", [b"", b"\xef\xbb\xbf", b"\r\n  ", b"My stage\r\n\r\n"])
def test_markup_keeps_its_roster_however_it_was_saved(read, name, before):
    level = read(before + WITH_ROSTER[name].replace(b"\n", b"  \r\n")).level(1)
    assert (level.cells, level.roster) == (SAMPLER.cells, ("fast", "armor"))


@pytest.mark.parametrize("name", WITH_ROSTER)
def test_markup_may_be_in_a_markdown_fence(read, name):
    assert read(b"```\n" + WITH_ROSTER[name] + b"\n```\n").level(1).cells == SAMPLER.cells


@pytest.mark.parametrize("name", ["rectangles", "tiled"])
def test_spawns_and_carriers_are_read(read, name):
    level = read(WITH_ROSTER[name]).level(1)
    assert (level.enemy_spawns, level.carriers) == (((2, 0),), (1,))


def test_part_broken_bricks_reach_the_field(read):
    quarter = {"type": "brick", "x": 16, "y": 0, "width": 16, "height": 16}
    for data in (
        samples.rectangle_json(SAMPLER, quarter),
        WITH_ROSTER["tokens"].replace(b'"X ', b'"B2000 ', 1),
    ):
        rows = Stage(read(data).level(1), [Career(3)]).terrain.piece_rows()
        assert (rows[0][:4], rows[1][:4]) == (".#..", "....")


def test_tiled_layers_may_be_compressed(read):
    raw = b"".join(
        ".#@~%-".index(symbol).to_bytes(4, "little") for symbol in "".join(SAMPLER.cells)
    )
    packed = base64.b64encode(zlib.compress(raw)).decode()
    data = f'<data encoding="base64" compression="zlib">{packed}</data>'
    assert read(samples.tmx(SAMPLER, data=data)).level(1).cells == SAMPLER.cells


@pytest.mark.parametrize("padding", [0, 512, 77])
def test_a_rom_gives_35_stages_with_their_rosters(read, padding):
    levels = read(samples.rom(SAMPLER, padding)).levels
    assert [sorted(level.roster) for level in levels] == [
        sorted(classic_roster(n + 1)) for n in range(35)
    ]


@pytest.mark.parametrize("padding", [0, 512])
def test_tank_1990_gives_36_maps_and_its_rules(read, padding):
    maps = [SAMPLER.painted(tile_cells((2 * (n % 12), 10 + n // 12 * 2)), STEEL) for n in range(36)]
    pack = read(samples.tank_1990(maps, padding))
    assert [(level.cells, level.roster) for level in pack.levels] == [(m.cells, ()) for m in maps]
    assert pack.rules.data == asset("presets/1990.toml").read_bytes()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("utf-8", ["1 Лес", "2 Брод"]), ("cp866", ["1", "2"]), ("gbk", ["1", "2"])],
)
def test_names_that_a_zip_does_not_mark_as_utf8_are_never_garbled(read, encoding, names):
    wanted = [name.encode(encoding) for name in ("Мои/2 Брод", "Мои/1 Лес")]
    stand_ins = [letter * len(name) for letter, name in zip("QZ", wanted, strict=True)]
    data = zipped(dict.fromkeys(stand_ins, EVERY_FORMAT["text"]))
    for stand_in, name in zip(stand_ins, wanted, strict=True):
        data = data.replace(stand_in.encode(), name)
    assert [level.name for level in read(data).levels] == names


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (samples.rom(SAMPLER)[16:], "without its 16-byte iNES header"),
        (EVERY_FORMAT["1990"][16:], "without its 16-byte iNES header"),
        (EVERY_FORMAT["1990"][:0x7D0E], "cut short"),
        (EVERY_FORMAT["1990"].replace(b"\xf0\x24", b"\xf0\x25"), "edition of Tank 1990"),
        (b"PATCH\x00\x30\x8a\x00\x01\x44EOF", r"patch \(IPS\)"),
        (b"\x28\xb5\x2f\xfd\x00", "zstd"),
        (zipped({"xl/workbook.xml": ""}), "save it as CSV"),
        (EVERY_FORMAT["text"].decode().encode("utf-16-le"), "UTF-16"),
        (b'{"rows": [' + b'"..##..##..##.",\n".............",\n' * 5, "broken JSON"),
        (samples.rom(SAMPLER)[:0x3200], "cut short"),
        (b"NES\x1a" + bytes(30_000), "does not hold"),
        (WITH_ROSTER["tokens"].replace(b"R ", b"W "), r":5:12: unknown tile 'W'"),
        (WITH_ROSTER["tokens"][:-9], r":\d+:\d+: broken JSON"),
        (b'{"map": ' + b"[" * 100_000, "nested too deeply"),
        (
            WITH_ROSTER["rectangles"].replace(b"jungle", b"lava"),
            r":\d+:\d+: region 7: unknown type 'lava'",
        ),
        (b'<map tilewidth="8">' + b"<a>" * 100_000, "nested too deeply"),
        (b'<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
        (WITH_ROSTER["tiled"].replace(b'width="26"', b'width="99999"'), "256x256"),
        (samples.tmx(SAMPLER, OUTSIDE_TILESET), "tiles.tsx is not there"),
        (WITH_ROSTER["tiled"].replace(b"ICE", b"LAVA"), "--legend 5="),
        (b"." * (4 << 20) + b".", "4 MB"),
        (zipped({"a": b"." * (5 << 20)}), "4 MB"),
        (zipped({f"{n}": "" for n in range(1001)}), "1,000 levels"),
        (zipped({"inner.zip": EVERY_FORMAT["zip"]}), "zip inside"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(read, data, message):
    with pytest.raises(UserError, match=message):
        read(data)


def mutated(data, dice):
    data = bytearray(data)
    for _ in range(dice.choice((1, 1, 2, 9))):
        at = dice.randrange(len(data) + 1)
        junk = dice.choice(
            [b"", b"-1", b"9" * 30, b"null", b"1e999", b"\\ud800", b"\n", b'"', dice.randbytes(1)]
        )
        data[at : at + dice.choice((0, len(junk), len(junk), 1, 40))] = junk
    return bytes(data)


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_damaged_file_gives_a_playable_level_or_one_clear_line(read, name, rounds=200):
    dice, refused = Random(name), 0
    for _ in range(rounds):
        try:
            level = read(mutated(EVERY_FORMAT[name], dice)).level(1)
        except UserError as error:
            refused += 1
            assert "any name" in str(error)
            assert str(error).isprintable()
        else:
            Stage(level, [Career(3), Career(3)]).step([0, 0])
            assert read(native.write(level).encode()).level(1) == level
    assert refused


def test_importing_never_replaces_a_pack_unasked(tmp_path):
    (tmp_path / "Mine.nes").write_bytes(EVERY_FORMAT["rom"])
    (tmp_path / "other").write_bytes(EVERY_FORMAT["text"])
    assert tanks3d("import", tmp_path / "Mine.nes").returncode == 0
    assert tanks3d("import", tmp_path / "other", "--name", "MINE").returncode == 2
    assert tanks3d("import", tmp_path / "other", "--name", "../out").returncode == 2
    assert library.resolve("mine").levels == packs.read_pack(tmp_path / "Mine.nes").levels
    assert tanks3d("import", tmp_path / "other", "--name", "MINE", "--replace").returncode == 0
    assert len(library.resolve("mine").levels) == len(library.pack_folders()) == 1


def test_the_campaign_is_35_distinct_fair_classic_fields():
    levels = packs.campaign().levels
    assert len({level.name for level in levels}) == len({level.cells for level in levels}) == 35
    for level in levels:
        assert (level.width, level.height, level.roster, audit(level)) == (26, 26, (), [])
        assert all(row == row[::-1] for row in level.cells[20:]), "both players have the same start"
    for level in levels[1:]:
        assert any(len(set(tile)) > 1 for row in samples.tiles(level)[:11] for tile in row), (
            level.name
        )
