"""Speakers whose real output is read through a pipe, so that it keeps pace with a test's clock."""

import os

import numpy as np

from tanks3d.sdl import sdl2
from tanks3d.view.audio.loops import RATE
from tanks3d.view.audio.speakers import Speakers


class Ears(Speakers):
    """What is heard comes about a fifth of a second late: the pipe holds that much."""

    def __init__(self, folder, monkeypatch):
        os.mkfifo(path := folder / "sound")
        self._path = path
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)
        monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
        monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path))
        monkeypatch.setenv("SDL_DISKAUDIODELAY", "0")
        super().__init__(True)

    def _open(self):
        self._pipe = os.fdopen(os.open(self._path, os.O_RDWR), "rb")
        super()._open()

    def close(self):
        self._pipe.close()  # or SDL would wait for ever to finish its write
        super().close()
        sdl2.SDL_FlushEvent(sdl2.SDL_AUDIODEVICEREMOVED)

    def hear(self, seconds, frame, fps=20):
        """`frame` is called with the time that each takes."""
        pieces = []
        for _ in range(round(seconds * fps)):
            frame(1 / fps)
            pieces.append(self._pipe.read(RATE // fps * 8))
        return np.frombuffer(b"".join(pieces), np.float32).reshape(-1, 2)
