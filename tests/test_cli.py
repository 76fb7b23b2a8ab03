import json
import subprocess
import sys

import pytest
from PIL import Image

from tests.support import DATA, tanks3d


def test_show_gives_stage_one_with_the_originals_roster():
    shown = json.loads(tanks3d("show", "--json").stdout)
    assert shown["terrain"][6] == "..##..##..##@@##..##..##.."
    assert shown["enemies"] == ["basic"] * 18 + ["fast"] * 2


def test_simulate_traces_a_measured_scene(tmp_path):
    scene = json.loads((DATA / "scenes" / "one-star.json").read_text())
    (tmp_path / "level").write_text("\n".join(scene["level"]))
    (tmp_path / "inputs").write_text(json.dumps(scene["inputs"]))
    options = ("--practice", "--trace", "--stars", 1, "--inputs", tmp_path / "inputs")
    *ticks, summary = map(
        json.loads, tanks3d("simulate", tmp_path / "level", *options).stdout.splitlines()
    )
    assert [tick["shells"] for tick in ticks] == [tick[3] for tick in scene["ticks"]]
    assert (summary["outcome"], summary["terrain"]) == ("unfinished", scene["terrain"])


def test_runs_count_their_seeds_up():
    lines = tanks3d("simulate", "--runs", 2, "--seed", 4).stdout.splitlines()
    assert lines[0] != lines[1] == tanks3d("simulate", "--seed", 5).stdout.strip()
    assert json.loads(lines[0])["outcome"].endswith("_lost")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "nowhere.txt"], "nowhere.txt"),
        (["show", "--stage", "99"], "no stage 99"),
        (["simulate", "--stars", "4"], "--stars"),
        (["simulate", "--inputs", __file__], "test_cli.py:1:1"),
        (["screenshot", "-o", "a.png", "--size", "big"], "--size"),
        (["dance"], "dance"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause):
    done = tanks3d(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


def test_headless_commands_never_import_the_engine():
    command = [sys.executable, "-X", "importtime", "-m", "tanks3d", "simulate", "--ticks", "5"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tanks3d.cli" in imported
    assert not any(name in imported for name in ("panda3d", "ursina", "numpy"))


@pytest.mark.parametrize("quality", ["fast", "high"])
def test_both_qualities_draw_on_opengl_2_1_without_a_word_in_the_log(engine, tmp_path, quality):
    old_gl = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120", "DISPLAY": ""}
    options = (
        "--quality",
        quality,
        "--stage",
        3,
        "--camera",
        "chase",
        "--players",
        2,
        "--size",
        "640x400",
    )
    done = tanks3d("screenshot", "-o", tmp_path / "a.png", *options, **old_gl, PATH="")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    with Image.open(tmp_path / "a.png") as picture:
        for half in (picture.crop((0, 100, 300, 280)), picture.crop((340, 100, 640, 280))):
            assert len(half.getcolors(1 << 20)) > 1000


@pytest.mark.parametrize("options", [(), ("--no-render",)])
def test_bench_gives_the_agreed_keys(engine, options):
    done = tanks3d("bench", "--json", "--frames", 5, "--size", "320x200", *options)
    figures = json.loads(done.stdout)
    keys = {"p50_ms", "p99_ms", "cpu_ms", "startup_s", "peak_rss_mb", "ursina", "renderer"}
    assert keys | {"ticks_per_cpu_s", "max_ms"} <= set(figures)
