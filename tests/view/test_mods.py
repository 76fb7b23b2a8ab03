import io
import json
import shutil
import struct
import zipfile
from random import Random

import numpy as np
import pytest
from PIL import Image

from tanks3d import assets
from tanks3d.levels.ours import native
from tanks3d.storage import mods
from tests.storage.test_formats import mutated
from tests.support import WALLED, tanks3d


def png(*quarters):
    image, stream = Image.new("RGB", (2, 2)), io.BytesIO()
    image.putdata(quarters * (4 // len(quarters)))
    image.resize((64, 64), Image.Resampling.NEAREST).save(stream, "PNG")
    return stream.getvalue()


def glb(image=None, **changes):
    """A level square, as Blender would export it, with the top of its picture towards -z."""
    corners = [(-1, 0.5, -1), (-1, 0.5, 1), (1, 0.5, 1), (1, 0.5, -1)]
    chunks = [
        np.array(corners, "<f4").tobytes(),
        np.array([(0, 0), (0, 1), (1, 1), (1, 0)], "<f4").tobytes(),
        np.array([(0, 1, 0)] * 4, "<f4").tobytes(),
        struct.pack("<6H", 0, 1, 2, 0, 2, 3),
        image or png((255, 255, 255)),
    ]
    starts = np.cumsum([0, *map(len, chunks)]).tolist()
    attributes = {"POSITION": 0, "TEXCOORD_0": 1, "NORMAL": 2}
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "barrel.001", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 3, "material": 0}]}],
        "materials": [{"name": "glow", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": 4, "mimeType": "image/png"}],
        "buffers": [{"byteLength": starts[-1]}],
        "bufferViews": [
            {"buffer": 0, "byteOffset": start, "byteLength": len(chunk)}
            for start, chunk in zip(starts, chunks, strict=False)
        ],
        "accessors": [
            *(
                {"bufferView": n, "componentType": 5126, "count": 4, "type": shape}
                for n, shape in enumerate(("VEC3", "VEC2", "VEC3"))
            ),
            {"bufferView": 3, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
    } | changes
    text, binary = json.dumps(document).encode(), b"".join(chunks)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    body += struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def make_mod(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path.with_suffix(".zip"), "w") as archive:
        for name, data in files.items():
            archive.writestr(f"My mod/{name}", data)
    if not path.suffix:
        shutil.unpack_archive(path.with_suffix(".zip"), path)
        path.with_suffix(".zip").unlink()
    return path


def rows_with(picture, colour):
    return np.nonzero(np.abs(picture - colour).max(2) < 40)[0]


@pytest.mark.parametrize("name", ["folder", "packed.zip"])
def test_a_mod_is_switched_on_in_the_menu_and_its_models_texture_is_drawn(user, name):
    magenta, cyan = (255, 0, 255), (0, 255, 255)
    make_mod(mods.folder() / name, {"models/base.glb": glb(png(magenta, magenta, cyan, cyan))})
    user.choose("Levels", "Mods", name)
    user.relaunch()
    user.start(WALLED)
    picture = user.look()
    assert rows_with(picture, magenta).mean() < rows_with(picture, cyan).mean(), "it is upright"
    user.relaunch()
    user.choose("Levels", "Mods", name)
    user.start(WALLED)
    assert not len(rows_with(user.look(), magenta))


def test_a_bad_file_is_named_and_ours_is_used(engine, tmp_path):
    elsewhere = glb(images=[{"uri": "/etc/passwd"}])
    files = {"models/base.glb": elsewhere, "textures/brick.png": b"junk", "models/x.obj": b""}
    mod = make_mod(tmp_path / "bad.zip", files | {"presets/classic.toml": b"lives = 1"})
    done = tanks3d("screenshot", "-o", tmp_path / "a.png", "--size", "320x200", "--mod", mod)
    assert (done.returncode, len(done.stderr.splitlines())) == (0, 4), done.stderr
    assert all(name in done.stderr for name in ("base.glb", "brick.png", "x.obj", "classic.toml"))


def test_a_mod_brings_presets_and_packs(tmp_path):
    level = native.write(WALLED).replace("map:", "enemies: 2 scout\nmap:")
    preset = '[battle.enemies.scout]\nlike = "fast"'
    mod = make_mod(tmp_path / "m.zip", {"packs/Scouts/1.txt": level, "presets/wild.toml": preset})
    done = tanks3d("show", "scouts", "--rules", "wild", "--json", "--mod", mod)
    assert json.loads(done.stdout)["enemies"] == ["scout"] * 2


def test_names_in_a_zip_cannot_reach_outside_its_folder(tmp_path):
    mod = make_mod(tmp_path / "m.zip", {"models/a.glb": b"", f"../../../..{tmp_path}/out": b"x"})
    mods.open_mod(mod, print)
    assert not (tmp_path / "out").exists()


def test_a_damaged_model_is_passed_over_or_drawn(engine, tmp_path):
    from tanks3d.view.render.models import model

    dice, faults, mod = Random(3), [], make_mod(tmp_path / "mod", {"models/base.glb": b""})
    for _ in range(60):
        (mod / "My mod/models/base.glb").write_bytes(mutated(glb(), dice))
        assets.use_mods([], print)
        mods.switch_on([], [mod], faults.append)
        assert len(model("base").indices)
    assert len(faults) > 30
