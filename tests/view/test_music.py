"""The themes' music, judged by what really comes out."""

import io
import os
from random import Random

import numpy as np
import pytest
import soundfile

from tanks3d import assets
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.match.playback import Playback
from tanks3d.rules.battle.actors import NEVER
from tanks3d.rules.game import Setup
from tanks3d.rules.level import STEEL, THEMES, TREES
from tanks3d.sdl import sdl2
from tanks3d.storage import mods
from tanks3d.view.audio.loops import RATE
from tanks3d.view.audio.mixer import Mixer
from tests.ears import Ears
from tests.storage.test_formats import mutated
from tests.support import DATA, WALLED, add_enemy, block
from tests.view.test_mods import make_mod

TONES = {
    "music_meadow": 12_000,
    "danger_meadow": 13_000,
    "ambience_meadow": 14_000,
    "stage_start": 15_000,
    "victory": 16_000,
    "title": 17_000,
}
"""A mod of pure tones, in hertz, above all of our own sounds."""
CALM = {"music", "ambience"}


def tone(hertz, seconds=2, rate=RATE, kind="WAV"):
    wave = 0.8 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    soundfile.write(file := io.BytesIO(), wave, rate, format=kind)
    return file.getvalue()


def levels(sound):
    """Of each tone that is there in the last tenth of a second."""
    end = sound[-RATE // 10 :, 0]
    spectrum = np.abs(np.fft.rfft(end * np.hanning(len(end)))) * 4 / len(end)
    found = {name.removesuffix("_meadow"): spectrum[hertz // 10] for name, hertz in TONES.items()}
    return {name: level for name, level in found.items() if level > 0.003}


def use_sounds(folder, files):
    faults = []
    mod = make_mod(folder / "mód 音", {f"sounds/{name}": data for name, data in files.items()})
    mods.switch_on([], [mod], faults.append)
    return faults


@pytest.fixture
def ears(tmp_path, monkeypatch):
    if not hasattr(os, "mkfifo"):
        pytest.skip("there are no named pipes here")
    yield (ears := Ears(tmp_path, monkeypatch))
    ears.close()
    sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)


def accompanied(mixer, seconds, theme="meadow", danger=True, fps=20):
    def frame(passed):
        mixer.music.accompany(theme, danger)
        mixer.update(passed)

    return mixer.speakers.hear(seconds, frame, fps)


@pytest.fixture
def hear(user, ears):
    """The app with the mod of tones. Gives what is heard after so many seconds more."""
    files = {
        f"sounds/{name.replace('meadow', theme)}.wav": tone(hertz)
        for name, hertz in TONES.items()
        for theme in THEMES
    }
    make_mod(mods.folder() / "tones", files)
    user.app.mixer = Mixer(ears)
    user.app.use_mods(["tones"])
    return lambda seconds: levels(ears.hear(seconds, lambda dt: user.loop.frame(dt, render=False)))


def start_alone(user, level=WALLED):
    from tanks3d.ui.menus.starting import play_screen

    game = Game(BATTLE, Pack("Test", "test", (level,)), Setup())
    game.stage.next_spawn = NEVER
    user.app.push(play_screen(user.app, game))
    return game.stage


def start_quietly(user, hear, level=WALLED):
    stage = start_alone(user, level)
    assert set(hear(3)) == CALM
    return stage


def shipped(name):
    return soundfile.read(assets.SHIPPED / f"sounds/{name}.ogg", dtype="float32")[0]


def treble(sound):
    """Ours end at 11 kHz, so what is higher is a click."""
    taps = np.hanning(63) * np.sinc(np.arange(-31, 32) * 0.3) * 0.3 * (-1) ** np.arange(63)
    return np.abs(np.convolve(sound[:, 0], taps, "valid"))


@pytest.mark.parametrize("theme", THEMES)
def test_the_layers_loop_in_step_and_without_a_click(ears, theme):
    calm, danger = shipped(f"music_{theme}"), shipped(f"danger_{theme}")
    mixer = Mixer(ears)
    mixer.set_volumes(effects=0, music=1)
    heard = accompanied(mixer, len(calm) / RATE + 3, theme, fps=10)
    start = np.flatnonzero(heard.any(1))[0]
    seam = heard[start + len(calm) - RATE :][: 2 * RATE]
    layers = np.transpose([np.roll(x, RATE, 0)[: 2 * RATE].ravel() for x in (calm, danger)])
    gains = np.linalg.lstsq(layers, seam.ravel())[0]
    assert gains.min() > 0.3
    assert np.abs(layers @ gains - seam.ravel()).max() < 1e-3, "not one sample is lost"
    assert treble(seam).max() < 0.004


@pytest.mark.parametrize("theme", THEMES)
def test_the_ambience_loops_without_a_click(ears, theme):
    mixer = Mixer(ears)
    mixer.set_volumes(effects=1, music=0)
    seam = accompanied(mixer, len(shipped(f"ambience_{theme}")) / RATE + 1, theme)[-2 * RATE :]
    assert treble(seam).max() < seam.std() / 10


@pytest.mark.parametrize("name", ["engine_idle", "engine_moving", "engine_ice"])
def test_the_engines_loop_without_a_click(ears, name):
    (mixer := Mixer(ears)).engine(name)
    seam = ears.hear(2, mixer.update)[RATE // 2 :]
    assert treble(seam).max() < seam.std() / 100


def test_a_din_over_the_loudest_music_does_not_clip(ears):
    mixer, dice = Mixer(ears), Random(1)
    mixer.set_volumes(1, 1)
    mixer.engine("engine_moving")
    names = [path.stem for path in sorted((assets.SHIPPED / "sounds").glob("[!e]*.wav"))]

    def frame(passed):
        for name in ("shot", "explosion", *dice.sample(names, 3))[: dice.choice([0] * 9 + [1, 5])]:
            mixer.play(name, dice.uniform(-1, 1))
        mixer.music.accompany("desert", danger=True)
        mixer.update(passed)

    assert 0.5 < np.abs(ears.hear(40, frame)).max() < 1


def test_music_follows_the_jingle_and_gives_way_to_pause_victory_and_title(user, hear):
    stage = start_alone(user)
    assert set(hear(1.9)) == {"stage_start", "ambience"}
    playing = hear(2)
    assert set(playing) == CALM
    user.tap("escape")
    assert hear(1.5) == pytest.approx({n: 0.4 * level for n, level in playing.items()}, rel=0.1)
    user.tap("escape")
    assert hear(1.5) == pytest.approx(playing, rel=0.02)
    stage.enemies_gone = len(stage.roster)
    stage.review()
    assert set(hear(1.3)) == {"ambience"}
    user.wait_for("TallyScreen")
    assert set(hear(1)) == {"victory", "ambience"}
    user.app.back_to_first_screen()
    assert set(hear(1)) == {"title"}


@pytest.mark.parametrize(
    ("x", "y", "terrain", "rises"),
    [
        (56, 160, None, True),
        (96, 16, None, True),
        (0, 192, None, True),
        (16, 64, None, False),
        (96, 16, (block(12, 10, 2, 1), STEEL), False),
        (56, 160, (block(7, 20, 2, 2), TREES), False),
    ],
)
def test_it_rises_for_an_enemy_in_sight_that_is_close_or_in_line(user, hear, x, y, terrain, rises):
    stage = start_quietly(user, hear, WALLED.painted(*terrain) if terrain else WALLED)
    add_enemy(stage, x, y)
    assert ("danger" in hear(0.8)) == rises


def test_it_rises_when_the_wall_is_hit_and_then_fades(user, hear):
    start_quietly(user, hear)
    user.tap("d", "space")
    rising, risen = hear(0.6)["danger"], hear(3)["danger"]
    assert rising < risen > hear(2.5)["danger"]
    assert set(hear(2)) == CALM


def test_it_obeys_the_volumes_and_mute(user, hear):
    start_quietly(user, hear)
    user.app.change_settings(music_volume=0)
    assert set(hear(0.5)) == {"ambience"}
    user.app.change_settings(music_volume=50, effects_volume=0)
    assert set(hear(0.5)) == {"music"}
    user.tap("m")
    assert not hear(0.5)


def test_it_comes_back_after_a_lost_device_and_a_change_of_mods(user, hear):
    start_quietly(user, hear)
    event = sdl2.SDL_Event()
    event.type = sdl2.SDL_AUDIODEVICEREMOVED
    sdl2.SDL_PushEvent(event)
    assert set(hear(1)) == CALM
    user.app.use_mods([])
    assert not hear(1)
    user.app.use_mods(["tones"])
    assert set(hear(1)) == CALM


def test_it_comes_back_after_a_wreck_in_dash(user, hear):
    user.open_mode("dash")
    user.choose("Course", "Start")
    assert set(hear(3)) == CALM
    user.app.devices.press("d")
    user.wait(3, fps=10)
    user.tap("w")
    user.wait_for("QuickRetry")
    assert set(hear(1.5)) == {"ambience"}
    user.app.devices.release("d")
    user.tap("w")
    assert set(hear(0.6)) == CALM


def test_a_replay_has_it_until_it_is_closed(user, hear):
    from tanks3d.ui.menus.starting import replay_screen

    user.app.push(replay_screen(user.app, Playback(DATA / "replays/classic-two-bots.t3r")))
    assert set(hear(1)) >= CALM
    user.tap("escape")
    assert not CALM & set(hear(1))


@pytest.mark.parametrize(("rate", "kind"), [(48_000, "OGG"), (32_000, "WAV")])
def test_a_mods_layers_may_have_another_rate(ears, tmp_path, rate, kind):
    names = ("music_meadow", "danger_meadow", "ambience_meadow")
    files = {f"{name}.{kind.lower()}": tone(TONES[name], 1, rate, kind) for name in names}
    faults = use_sounds(tmp_path, files)
    assert set(levels(accompanied(Mixer(ears), 2.6))) == CALM | {"danger"}
    assert not faults


@pytest.mark.parametrize("danger_seconds", [None, 0.7])
def test_a_layer_that_would_not_keep_in_step_is_left_out(ears, tmp_path, danger_seconds):
    files = {"music_meadow.wav": tone(12_000)}
    if danger_seconds:
        files["danger_meadow.wav"] = tone(13_000, danger_seconds)
    faults = use_sounds(tmp_path, files)
    (mixer := Mixer(ears)).set_volumes(effects=0, music=1)
    heard = accompanied(mixer, 2)
    assert heard[-RATE // 2 :].std() == pytest.approx(levels(heard)["music"] / 2**0.5, rel=0.01)
    assert ["whole number" in fault for fault in faults] == [True] * bool(danger_seconds)


@pytest.mark.parametrize("kind", ["OGG", "WAV"])
def test_a_damaged_file_is_passed_over_or_played(ears, tmp_path, kind):
    dice, faults, sound = Random(2), [], tone(440, 0.01, kind=kind)
    for attempt in range(12):
        names = (f"{layer}_meadow.{kind.lower()}" for layer in ("music", "danger", "ambience"))
        told = use_sounds(tmp_path / str(attempt), {name: mutated(sound, dice) for name in names})
        assert np.isfinite(accompanied(Mixer(ears), 0.3)).all()
        ears.reopen()
        faults += told
    assert len(faults) > 2
