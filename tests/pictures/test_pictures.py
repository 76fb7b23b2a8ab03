"""The game looks as its reference pictures do. CONTRIBUTING.md says how to remake them."""

import sys

import pytest
from PIL import Image, ImageDraw, ImageFont

from tanks3d.ui.platform.engine import is_software_renderer
from tests.pictures import comparing, field, screens
from tests.pictures.drivers import skip_if_high_is_lowered
from tests.support import skip_unless

_FIELD_SIZE = (256, 192)
_SCREEN_SIZE = (640, 360)
_CHINESE_FONT = "DroidSansFallbackFull.ttf"


@pytest.fixture
def check(engine, tmp_path, request):
    """Takes a picture, and compares it with its reference or makes it the reference."""
    from tests.pictures.studio import Studio, window_of_size

    if sys.platform != "linux" or not is_software_renderer(engine):
        pytest.skip("the references are Mesa's, on Linux: set LIBGL_ALWAYS_SOFTWARE=1 there")
    remake = request.config.getoption("--remake")

    def check(name, arrange, size):
        with window_of_size(engine, size):
            studio = Studio(engine, tmp_path)
            try:
                arrange(studio)
                picture = comparing.as_kept(studio.picture())
            finally:
                studio.close()
        fault = comparing.fault_of(name, picture)
        if remake == "all" or (remake == "changed" and fault):
            comparing.keep(name, picture)
        elif fault:
            pytest.fail(
                f"{name}: {fault}. See {comparing.FAILURES}. If it is right, "
                "run: python -m pytest tests/pictures --remake changed",
                pytrace=False,
            )

    return check


@pytest.mark.parametrize("name", field.SCENES)
def test_the_field(engine, check, name):
    if "high" in name:
        skip_if_high_is_lowered(engine)
    check(name, field.SCENES[name], _FIELD_SIZE)


@pytest.fixture
def one_system_font(engine, monkeypatch):
    """Whatever else is installed, the game finds only the font that .ci/run installs."""
    from tanks3d.ui.toolkit import fonts

    monkeypatch.setattr(fonts, "_EAST_ASIAN", (_CHINESE_FONT,))
    fonts._file_with.cache_clear()
    yield
    fonts._file_with.cache_clear()


@pytest.mark.parametrize("name", screens.SCENES)
def test_the_screens(check, one_system_font, name):
    if name.endswith("-zh"):
        try:
            ImageFont.truetype(_CHINESE_FONT)
        except OSError:
            skip_unless(False, "needs the font Droid Sans Fallback")
    check(name, screens.SCENES[name], _SCREEN_SIZE)


def test_no_reference_is_left_over():
    names = {path.stem for path in comparing.REFERENCES.iterdir()}
    assert names <= {*field.SCENES, *screens.SCENES}


def test_a_speck_or_a_faint_tint_is_a_fault_and_leaves_both_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "REFERENCES", tmp_path)
    monkeypatch.setattr(comparing, "FAILURES", tmp_path / "failures")
    grey = Image.new("RGB", (128, 96), (100, 100, 100))
    specked = grey.copy()
    ImageDraw.Draw(specked).rectangle((50, 50, 51, 51), "white")
    assert "no reference" in comparing.fault_of("grey", grey)

    comparing.keep("grey", grey)
    assert comparing.fault_of("grey", specked)
    assert comparing.fault_of("grey", Image.new("RGB", grey.size, (104, 104, 104)))
    left = {path.name for path in comparing.FAILURES.iterdir()}
    assert left == {"grey.actual.png", "grey.expected.png", "grey.difference.png"}

    assert not comparing.fault_of("grey", Image.new("RGB", grey.size, (102, 100, 98)))
    assert not list(comparing.FAILURES.iterdir())
