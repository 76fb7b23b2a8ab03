import os
import sys
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

from tanks3d.assets import use_mods
from tanks3d.languages import ENGLISH, speak
from tests.real_window import open_windows
from tests.support import skip_unless

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--remake",
        choices=("changed", "all"),
        help="write the reference pictures that differ, or all that are selected",
    )


def pytest_configure(config):
    keep_bytecode(config)
    # A worker is told its folder in UTF-8. On Windows it would read that in the local code page,
    # and die of a name such as Иван. The programs that tests start must not inherit this.
    if hasattr(config, "workerinput"):
        os.environ.pop("PYTHONIOENCODING", None)
    else:
        os.environ["PYTHONIOENCODING"] = "utf-8"


def keep_bytecode(config):
    """Where Python keeps no bytecode, each program that a test starts would compile the game."""
    if sys.dont_write_bytecode:
        scratch = TemporaryDirectory(prefix="tanks3d-bytecode-")
        config.add_cleanup(scratch.cleanup)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = scratch.name


@pytest.fixture(autouse=True)
def user_folders(tmp_path, monkeypatch):
    """No test may touch the real player's files, or a network beyond this machine."""
    monkeypatch.setenv("TANKS3D_NETWORK", "loopback")
    monkeypatch.setenv("TANKS3D_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("LANGUAGE", ENGLISH)
    speak(ENGLISH)
    use_mods([], print)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def engine():
    """The one offscreen engine that a process can have."""
    from tanks3d.errors import UserError
    from tanks3d.ui.platform.engine import start_engine

    try:
        return start_engine((960, 540), window=False, interactive=False)
    except UserError as error:
        skip_unless(False, str(error))


@pytest.fixture
def open_window():
    yield from open_windows()


@pytest.fixture
def plug(user):
    """Plugs in a virtual pad."""
    from tests.virtual_pad import VirtualPad

    pads = []

    def plug(*arguments, **options):
        pads.append(VirtualPad(*arguments, **options))
        user.wait(1)
        return pads[-1]

    yield plug
    for pad in pads:
        pad.unplug()


@pytest.fixture
def user(engine):
    from tests.user import User

    user = User(engine)
    yield user
    user.app.close()
