"""Put every variant of the shaders through glslang:  python -m tests.shader_variants

Mesa forgives much that other drivers refuse, and glslang is the language's reference compiler.
The variants are those that the game asks for while it builds scenes of every sort.
"""

import os
import re
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from panda3d.core import Shader

from tanks3d.assets import SHIPPED
from tanks3d.match.modes import MODES
from tanks3d.rules.battle.data.twists import NO_TWIST, TWISTS
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.level import THEMES
from tanks3d.rules.terrain_table import paintable_terrains, terrain_named
from tanks3d.storage.settings import QUALITIES
from tanks3d.ui.platform.engine import start_engine

_FIELD_SIDES = (26, 120)
"""In cells. A small field has variants of its own."""


def _level_with_every_terrain(theme, side):
    rows = ["." * side] * side
    for place, kind in enumerate(paintable_terrains()):
        rows[side - 6 - place] = kind.symbol * side
    rows[-4:-2] = [terrain_named("trees").symbol * side] * 2  # player 1 drives in, and is a ghost
    return "\n".join(["tanks3d level 2", f"theme: {theme}", "map:", *rows])


def _games(mod):
    """The options and the level text of each."""
    for quality, mod_option in product(QUALITIES, ("", f"--mod {mod}")):
        options = f"--quality {quality} {mod_option}"
        for mode in MODES:
            yield f"{options} --mode {mode}", None
        for theme, side in product(THEMES, _FIELD_SIDES):
            yield options, _level_with_every_terrain(theme, side)
        yield f"{options} --mode expedition", _level_with_every_terrain("snow", _FIELD_SIDES[0])


def variants(folder):
    """The vertex and the fragment source of each."""
    engine = start_engine((320, 180), window=False, interactive=False)
    from ursina import Entity, Mesh

    from tanks3d.view.render import shading
    from tests.pictures.studio import Studio

    mod = folder / "mod"  # any model in a mod brings in the variants with textures
    (mod / "models").mkdir(parents=True)
    shutil.copy(SHIPPED / "models/basic.glb", mod / "models")
    for options, level in _games(mod):
        studio = Studio(engine, folder)
        # An Expedition on a level of ours is dark, which has variants of its own.
        with patch.object(Expedition, "twist", TWISTS["darkness"] if level else NO_TWIST):
            studio.play(options, level, buttons="U", skip=70)
        Entity(model="sphere")
        Entity(model=Mesh(vertices=[(0, 0, 0), (1, 0, 0), (0, 1, 0)]))  # one with no normals
        studio.wait(1)
        studio.close()
    Studio(engine, folder).open_title("en")
    return {
        (shader.get_text(Shader.ST_vertex), shader.get_text(Shader.ST_fragment))
        for shader in shading.shaders_in_use
    }


def never_defined(sources):
    """Names that the shaders test for, but no variant defines: the code under them is unchecked."""
    text = "\n".join(sources)
    tested = re.findall(r"(?:#ifn?def |defined\()(\w+)", text)
    return set(tested) - set(re.findall(r"#define (\w+)", text))


def complaint(vertex, fragment, folder):
    """What glslang says against compiling and linking the two, or nothing."""
    paths = (folder / "variant.vert", folder / "variant.frag")
    paths[0].write_text(vertex, encoding="utf-8")
    paths[1].write_text(fragment, encoding="utf-8")
    result = subprocess.run(["glslangValidator", "-l", *paths], capture_output=True, text=True)
    if result.returncode == 0:
        return ""
    defines = re.findall(r"#define (\w+)", vertex)
    return f"With {' '.join(defines)}:\n{result.stdout}"


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(TANKS3D_HOME=name, TANKS3D_NETWORK="loopback", SDL_AUDIODRIVER="dummy")
        pairs = variants(folder)
        faults = [complaint(vertex, fragment, folder) for vertex, fragment in pairs]
    faults = [fault for fault in faults if fault]
    for name in never_defined(source for pair in pairs for source in pair):
        faults.append(f"No scene here uses {name}.")
    if faults:
        sys.exit("\n".join(faults))
    print(f"glslang accepts all {len(pairs)} variants")


if __name__ == "__main__":
    main()
