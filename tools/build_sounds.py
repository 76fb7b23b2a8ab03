"""Rebuild sounds/:  python -m tools.build_sounds [FOLDER]"""

import io
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from tanks3d.assets import SHIPPED
from tools.assets.sound.ambience import AMBIENCE
from tools.assets.sound.kit_sounds import kits
from tools.assets.sound.music import desert, meadow, night, snow, studio
from tools.assets.sound.music.ending import ENDING
from tools.assets.sound.music.notation import Piece
from tools.assets.sound.sound_designs import (
    announcements,
    bosses,
    effects,
    engines,
    machinery,
    tunes,
    weapons,
)
from tools.assets.sound.synth import RATE, Signal, at_peak

_DEVICE_RATE = 44_100
"""A loop that had to be resampled as it played could click, or drift from its other layer."""
_COMPRESSION = 0.95
_MUSIC_LOUDNESS = -17
_ENDING_LOUDNESS = -18
_AMBIENCE_LOUDNESS = -21
_LOUDEST_SAMPLE = 32767
_THEMES = {"meadow": meadow, "desert": desert, "snow": snow, "night": night}
LOOPS: dict[str, Piece] = {
    **{f"music_{name}": theme.CALM for name, theme in _THEMES.items()},
    **{f"danger_{name}": theme.DANGER for name, theme in _THEMES.items()},
}


def _loop(piece: Piece) -> Signal:
    return studio.mastered(studio.loop(piece, piece.bars), _MUSIC_LOUDNESS)


def _ambience(make: Callable[[], Signal]) -> Signal:
    return studio.mastered(make(), _AMBIENCE_LOUDNESS)


def _ending() -> Signal:
    ringing = studio.performed(ENDING, ENDING.bars)
    return studio.mastered(ringing[: -2 * RATE], _ENDING_LOUDNESS)


def _at_device_rate(sound: Signal) -> Signal:
    factor = _DEVICE_RATE // RATE
    return np.fft.irfft(np.fft.rfft(sound, axis=0), len(sound) * factor, axis=0) * factor


def short_sounds() -> dict[str, tuple[Signal, int]]:
    """The effects and engines, each with its rate. They are mono, to be placed left or right."""
    played_once = effects() | weapons() | kits() | machinery() | bosses() | announcements()
    sounds = {name: (at_peak(*design), RATE) for name, design in played_once.items()}
    for name, design in engines().items():
        sounds[name] = (_at_device_rate(at_peak(*design)), _DEVICE_RATE)
    return sounds


def long_sounds() -> dict[str, Callable[[], Signal]]:
    return {
        **{name: partial(at_peak, *tune) for name, tune in tunes().items()},
        **{name: partial(_loop, piece) for name, piece in LOOPS.items()},
        **{f"ambience_{name}": partial(_ambience, make) for name, make in AMBIENCE.items()},
        "ending": _ending,
    }


def write_ogg(sound: Signal, path: Path) -> None:
    """Every encoding gets a random serial number, so a file that sounds the same is left alone."""
    sound = _at_device_rate(sound)
    data = io.BytesIO()
    with soundfile.SoundFile(
        data, "w", _DEVICE_RATE, sound.ndim, format="OGG", compression_level=_COMPRESSION
    ) as file:
        for start in range(0, len(sound), _DEVICE_RATE):  # all at once overflows libvorbis's stack
            file.write(sound[start : start + _DEVICE_RATE])
    data.seek(0)
    if path.exists() and np.array_equal(soundfile.read(path)[0], soundfile.read(data)[0]):
        return
    path.write_bytes(data.getvalue())


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (sound, rate) in short_sounds().items():
        soundfile.write(folder / f"{name}.wav", (sound * _LOUDEST_SAMPLE).astype(np.int16), rate)
    for name, make in long_sounds().items():
        write_ogg(make(), folder / f"{name}.ogg")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SHIPPED / "sounds")
