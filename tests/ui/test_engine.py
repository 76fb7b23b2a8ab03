"""Starting the engine, each time in a process of its own."""

import subprocess
import sys
from textwrap import dedent

import pytest

from tests.support import tanks3d

START = """
    from tanks3d.ui.platform.engine import start_engine
    start_engine((64, 64), window=False, interactive=False)
"""


def run_program(folder, *parts):
    program = folder / "program.py"
    program.write_text("".join(map(dedent, parts)))
    return subprocess.run([sys.executable, program], capture_output=True, text=True, timeout=120)


def test_no_file_beside_the_program_is_run(engine, tmp_path):
    for name in ("settings.py", "ursina_settings.py"):
        (tmp_path / name).write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    assert run_program(tmp_path, START).returncode == 0
    assert not (tmp_path / "ran").exists()


def test_it_starts_from_a_stream_that_only_works_on_its_own_file(engine, tmp_path):
    as_a_windows_console = """
        import io, os, sys

        class Console(io.TextIOBase):
            def write(self, text):
                if not os.path.sameopenfile(1, own_file):
                    raise OSError(1, "Incorrect function")
                return len(text)

        own_file, sys.stdout = os.dup(1), Console()
    """
    done = run_program(tmp_path, as_a_windows_console, START)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("display", ["", "unix:4321"], ids=["unset", "gone"])
def test_without_a_display_bench_runs_and_the_game_names_what_else_does(engine, display):
    done = tanks3d(DISPLAY=display)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "simulate" in done.stderr
    done = tanks3d("bench", "--frames", 2, "--size", "320x200", DISPLAY=display)
    assert (done.returncode, done.stderr) == (0, "")


def test_it_starts_where_the_platform_module_runs_a_program(engine, tmp_path):
    as_python_3_11_on_windows = """
        import platform, subprocess, sys

        def system(name=platform.system()):
            subprocess.check_output([sys.executable, "-S", "-c", "print('ver')"]).strip()
            return name

        platform.system = system
    """
    done = run_program(tmp_path, as_python_3_11_on_windows, START)
    assert (done.returncode, done.stderr) == (0, "")


def test_it_starts_with_no_other_program_on_the_path(engine, tmp_path):
    done = tanks3d("screenshot", "-o", tmp_path / "a.png", "--size", "320x200", PATH="")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_window_opens_without_pandas_own_configuration_file(open_window, tmp_path, monkeypatch):
    """The stand-alone game has none."""
    monkeypatch.setenv("PANDA_PRC_DIR", str(tmp_path))
    window = open_window()
    window.process.terminate()
    assert window.process.stderr.read() == ""
