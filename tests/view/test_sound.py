"""What really comes out: SDL's disk driver writes the mix to a file."""

import time

import numpy as np
import pytest

from tanks3d.sdl import sdl2
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.audio.speakers import Speakers
from tests.support import WALLED


@pytest.fixture
def listen(tmp_path, monkeypatch):
    """Gives speakers, and a function that waits for a last stretch of their output."""
    sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    file = tmp_path / "out.raw"
    monkeypatch.chdir(tmp_path)  # on Windows, SDL garbles a variable that holds a name like Иван
    monkeypatch.setenv("SDL_DISKAUDIOFILE", file.name)
    speakers = Speakers(True)

    def output(seconds, start=0):
        while file.stat().st_size < start + seconds * 44_100 * 8:
            time.sleep(0.01)
        speakers.close()  # or Windows would let nobody read the file
        data = file.read_bytes()[start:]
        return np.frombuffer(data[: len(data) // 8 * 8], np.float32).reshape(-1, 2)

    yield speakers, lambda seconds: output(seconds, file.stat().st_size // 8 * 8)
    speakers.close()
    sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)


@pytest.mark.parametrize(("pan", "louder"), [(-1, 0), (1, 1)])
def test_a_sound_at_one_side_is_louder_there(listen, pan, louder):
    speakers, output = listen
    Mixer(speakers).play("base_explosion", pan)
    peaks = np.abs(output(0.3)).max(0)
    assert peaks[louder] > 2.5 * peaks[1 - louder] > 0


def test_a_crowd_of_sounds_does_not_clip(listen):
    speakers, output = listen
    mixer = Mixer(speakers)
    mixer.tune("title")
    for name in ("explosion", "player_explosion", "base_explosion", "shot", "steel", "alarm"):
        mixer.play(name)
    assert 0.1 < np.abs(output(0.4)).max() < 1


def test_the_music_goes_on_after_its_device_is_pulled_out(listen):
    speakers, output = listen
    mixer = Mixer(speakers)
    mixer.tune("title", repeat=True)
    speakers.close()  # as deaf as a device that has gone
    event = sdl2.SDL_Event()
    event.type = sdl2.SDL_AUDIODEVICEREMOVED
    sdl2.SDL_PushEvent(event)
    mixer.update(0.01)
    assert speakers.open
    assert np.abs(output(0.4)).max() > 0.01


def test_a_battle_and_its_menus_are_heard(user, monkeypatch):
    heard = []
    monkeypatch.setattr(
        user.app.mixer.speakers, "start", lambda _, name, *__: heard.append(name) or 1
    )
    user.start(WALLED)
    user.tap("d", "space")
    user.wait(20)
    user.tap("escape", "arrow_down")
    assert {"stage_start", "engine_idle", "shot", "brick", "pause", "menu_move"} <= set(heard)
