"""What a software renderer other than llvmpipe cannot draw."""

import pytest


def skip_if_high_is_lowered(engine):
    if "softpipe" in engine.win.get_gsg().get_driver_renderer():
        pytest.skip("softpipe cannot multisample, so the game lowers `high` there")
