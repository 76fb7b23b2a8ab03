"""The scripts in tools/ still run."""

import subprocess
import sys

import numpy as np
from PIL import Image

from tanks3d.assets import SHIPPED
from tests.support import WALLED


def run(*arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, cwd=SHIPPED, capture_output=True, text=True, check=True).stdout


def test_the_shipped_assets_are_the_ones_that_the_tools_make(tmp_path):
    run("tools.build_assets", tmp_path)
    made = {path.relative_to(tmp_path) for path in tmp_path.rglob("*.*")}
    folders = {path.parts[0] for path in made}
    assert made == {p.relative_to(SHIPPED) for f in folders for p in (SHIPPED / f).rglob("*.*")}
    for name in (name for name in made if name.suffix == ".png"):
        ours, theirs = (np.asarray(Image.open(root / name), float) for root in (tmp_path, SHIPPED))
        assert np.abs(ours - theirs).mean() < 1, name


def test_win_rates_are_measured(tmp_path):
    (tmp_path / "level.txt").write_text("\n".join(WALLED.cells))
    assert "won 1/1" in run("tools.win_rates", tmp_path / "level.txt", "--runs", 1)


def test_the_benchmark_and_the_pictures_can_be_started():
    assert "frames" in run("tools.benchmark", "--help")
    assert "folder" in run("tools.pictures", "--help")
