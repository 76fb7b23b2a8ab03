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
from tanks3d.rules.battle.data.catalogue import ENEMIES
from tanks3d.storage import mods
from tanks3d.view.render.fitting import AS_IT_IS, Fit, placement_for
from tanks3d.view.render.mesh import SKIN
from tanks3d.view.render.quality import NEAR
from tests.storage.test_formats import mutated
from tests.support import WALLED, tanks3d


def png(*quarters):
    image, stream = Image.new("RGB", (2, 2)), io.BytesIO()
    image.putdata(quarters * (4 // len(quarters)))
    image.resize((64, 64), Image.Resampling.NEAREST).save(stream, "PNG")
    return stream.getvalue()


def glb(image=None, size=1, shift=0, **changes):
    """A level square, as Blender would export it, with the top of its picture towards -z."""
    corners = [(-1, 0.5, -1), (-1, 0.5, 1), (1, 0.5, 1), (1, 0.5, -1)]
    chunks = [
        (np.array(corners, "<f4") * size + shift).tobytes(),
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


def switch_on(tmp_path, files):
    """Returns the list that faults go to."""
    faults = []
    mods.switch_on([], [make_mod(tmp_path / "mod", files)], faults.append)
    return faults


def extent(mesh):
    points = mesh.vertices[:, :3]
    return np.round([points.min(axis=0), points.max(axis=0)], 2).tolist()


@pytest.mark.parametrize(("size", "shift"), [(100, 0), (0.01, 0), (0.5, 0), (1, 7), (30, -500)])
def test_a_model_of_any_size_and_place_is_fitted_to_its_tank(engine, tmp_path, size, shift):
    from tanks3d.view.render.models import fitted_model

    switch_on(tmp_path, {"models/basic.glb": glb(size=size, shift=shift)})
    assert extent(fitted_model("basic", NEAR, Fit())) == [[-8, 0, -8], [8, 0, 8]]


def test_a_model_that_fits_is_left_as_it_is_unless_its_kind_scales_or_turns_it(engine, tmp_path):
    from tanks3d.view.render.models import fitted_model, model

    switch_on(tmp_path, {"models/basic.glb": glb(size=0.75, shift=0.25)})
    as_it_is = [[-8, 5, -4], [4, 5, 8]]
    assert extent(fitted_model("basic", NEAR, Fit())) == extent(model("basic")) == as_it_is
    assert extent(fitted_model("basic", NEAR, Fit(percent=50))) == [[-4, 2.5, -2], [2, 2.5, 4]]
    assert extent(fitted_model("basic", NEAR, Fit(degrees=90))) == [[-4, 5, -4], [8, 5, 8]]


def test_each_of_our_own_tanks_would_be_left_as_it_is_in_a_mod(engine):
    from tanks3d.view.render.models import model

    for name in [*(kind.model for kind in ENEMIES.values()), "player0", "player3"]:
        assert placement_for(model(name).vertices[:, :3], Fit()) == AS_IT_IS, name


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("my%20skin.png", "models/my skin.png"),
        ("Textures/Skin.PNG", "models/textures/skin.png"),
        ("../textures/skin.png", "textures/skin.png"),
        ("C:\\Users\\Ann\\skin.png", "models/skin.png"),
    ],
)
def test_a_models_texture_is_found_inside_its_mod(engine, tmp_path, address, name):
    from tanks3d.view.render.models import model
    from tanks3d.view.render.skins import skins

    red = png((255, 0, 0))
    faults = switch_on(tmp_path, {"models/base.glb": glb(images=[{"uri": address}]), name: red})
    tile = skins().tile_for(Image.open(io.BytesIO(red)))
    assert (set(model("base").vertices[:, SKIN]), faults) == ({tile}, [])


def test_a_models_texture_is_never_taken_from_outside_its_mod(engine, tmp_path):
    from tanks3d.view.render.models import model

    (tmp_path / "private.png").write_bytes(png((255, 0, 0)))
    outside = glb(images=[{"uri": "../../../private.png"}])
    faults = switch_on(tmp_path, {"models/base.glb": outside})
    assert set(model("base").vertices[:, SKIN]) == {0}
    assert "private.png' is not in the mod" in faults[0]


def test_only_the_files_that_nothing_uses_are_named(tmp_path):
    used = ["models/bush.snow.far.glb", "models/wasp.glb", "textures/icons/wasp.png", "cover.png"]
    used += ["sounds/buzz.ogg", "sounds/shot.ogg"]
    unused = ["model/fast.glb", "models/basic.nearr.glb", "models/basik.glb", "textures/ice.jpg"]
    preset = '[battle.enemies.wasp]\nlike = "fast"\nmodel = "wasp"\nshot_sound = "buzz"'
    [fault] = switch_on(tmp_path, dict.fromkeys(used + unused, b"") | {"presets/w.toml": preset})
    assert fault.endswith("no rules name it: " + ", ".join(f"'{name}'" for name in unused))
