"""The effects and the short tunes, each with the peak level at which it is stored."""

import numpy as np

from tools.assets.sound.synth import Signal, drums, hiss, melody, mix, struck, swell, times, tone


def engine(hertz: int, chugs: int, rattle: float) -> Signal:
    """One second of whole cycles, so that it loops."""
    t = times(1)
    chug = 0.55 + 0.45 * np.sin(2 * np.pi * chugs * t)
    links = np.maximum(np.sin(2 * np.pi * 2 * chugs * t), 0) ** 6
    drone = tone(1, hertz, voice="brass") + 0.6 * hiss(1, 60, 320)
    return np.asarray(drone * chug + rattle * links * hiss(1, 900, 2600, 1))


def blast(seconds: float, pitch: float) -> Signal:
    return mix(
        struck(tone(seconds, pitch, 28), seconds / 3.5),
        1.3 * struck(hiss(seconds, 40, 520), seconds / 4),
        0.8 * struck(hiss(seconds / 2, 500, 3600, 2), seconds / 14),
    )


def clang(hertz: float, decay: float) -> Signal:
    partials = [
        struck(tone(decay * 5, hertz * ratio), decay / ratio) / ratio for ratio in (1, 1.51, 2.76)
    ]
    return mix(*partials, 0.6 * struck(hiss(0.04, 2000, 8000), 0.008))


def crumble() -> Signal:
    bits = [(0.035 * n, struck(hiss(0.08, 350, 2400, n), 0.02) / (1 + n * 0.7)) for n in range(5)]
    return mix(0.8 * struck(tone(0.1, 190, 80), 0.04), *bits)


def engines() -> dict[str, tuple[Signal, float]]:
    return {
        "engine_idle": (engine(44, 9, 0.05), 0.3),
        "engine_moving": (engine(66, 15, 0.9), 0.42),
        "engine_ice": (
            hiss(1, 2400, 5200) * (1 + 0.3 * tone(1, 6)) + 0.5 * engine(88, 15, 0),
            0.36,
        ),
    }


def effects() -> dict[str, tuple[Signal, float]]:
    shot = mix(struck(tone(0.2, 520, 70, "reed"), 0.05), struck(hiss(0.14, 400, 4200), 0.03))
    return {
        "shot": (shot, 0.8),
        "jet": (
            mix(struck(hiss(0.4, 300, 2600), 0.16), 0.5 * struck(tone(0.3, 140, 420), 0.14)),
            0.55,
        ),
        "stolen": (melody("g4 eb4 c#4 g3:3", 0.075, "reed", 0.2), 0.7),
        "splash": (
            mix(struck(hiss(0.6, 500, 5000), 0.17), struck(tone(0.25, 180, 520, "flute"), 0.08)),
            0.7,
        ),
        "timber": (
            mix(struck(hiss(0.25, 1500, 6000, 3), 0.08), struck(tone(0.08, 340, 210), 0.02)),
            0.5,
        ),
        "brick": (crumble(), 0.7),
        "steel": (clang(1480, 0.07), 0.55),
        "edge": (
            mix(struck(tone(0.12, 170, 90), 0.035), 0.3 * struck(hiss(0.05, 300, 1500), 0.015)),
            0.5,
        ),
        "armor": (clang(540, 0.11), 0.8),
        "shield": (struck(tone(0.2, 700, 1900, "flute"), 0.07), 0.5),
        "cancel": (struck(tone(0.09, 2300, 900, "reed"), 0.03), 0.45),
        "stun": (struck(tone(0.6, 620, 300, "flute") * (1 + tone(0.6, 14)), 0.3), 0.55),
        "explosion": (blast(0.8, 130), 0.9),
        "player_explosion": (
            mix(blast(1.2, 110), 0.35 * struck(tone(0.8, 600, 90, "reed"), 0.4)),
            0.9,
        ),
        "base_explosion": (mix(blast(1.4, 90), (0.25, blast(1, 140)), (0.55, blast(1.8, 70))), 0.9),
        "alarm": (melody("a5 e5 a5 e5", 0.11, "reed"), 0.45),
        "wall": (mix(clang(330, 0.06), (0.09, clang(440, 0.08))), 0.6),
        "power_up_dropped": (melody("d5 a5 f#5 d6 a5 f#6:3", 0.055, "flute", 0.15), 0.65),
        "power_up_taken": (melody("g4 d5 g5 b5 d6 g6:4", 0.05, "reed", 0.14), 0.65),
        "extra_life": (melody("e5 a5 c#6 e6:2 c#6 e6 a6:5", 0.08, "reed", 0.25), 0.7),
        "pause": (melody("a5 d5:2", 0.08, "flute", 0.12), 0.5),
        "tally": (melody("b5", 0.05, "reed", 0.03), 0.4),
        "menu_move": (melody("e5", 0.05, "flute", 0.03), 0.4),
        "menu_choose": (melody("e5 b5:2", 0.055, "flute", 0.08), 0.5),
        "menu_back": (melody("b4 e4:2", 0.055, "flute", 0.08), 0.5),
    }


def horn(seconds: float, *pitches: float, bend: float = 1) -> Signal:
    """A chord whose every note is two pipes, slightly out of tune."""
    pipes = [pitch * detune for pitch in pitches for detune in (0.997, 1.003)]
    chord = mix(*(tone(seconds, pipe, pipe * bend, "brass") for pipe in pipes))
    return swell(chord / len(pipes), 0.05, seconds / 2)


def ratchet(clicks: int, gap: float) -> Signal:
    return mix(*((n * gap, struck(hiss(0.03, 1200, 4200, n), 0.006)) for n in range(clicks)))


def weapons() -> dict[str, tuple[Signal, float]]:
    thud = struck(tone(0.14, 210, 90), 0.04)
    dirt = [(0.22 + 0.09 * n, struck(hiss(0.1, 500, 2800, n), 0.03) / (4 + n)) for n in range(6)]
    tube = mix(struck(tone(0.3, 120, 330, "flute"), 0.07), struck(hiss(0.4, 150, 900), 0.09))
    whistle = tone(1, 2100, 760) + 0.12 * hiss(1, 900, 2400)
    return {
        "mine_laid": (
            mix(thud, 0.6 * ratchet(2, 0.06), (0.18, 0.35 * melody("e6", 0.08, "sine", 0.05))),
            0.5,
        ),
        "mine_blast": (
            mix(0.7 * ratchet(1, 0), (0.04, blast(0.7, 190)), (0.04, 0.5 * clang(410, 0.07))),
            0.9,
        ),
        "mortar_launch": (mix(tube, 0.8 * thud), 0.7),
        "mortar_whistle": (swell(whistle, 0.6, 0.04), 0.3),
        "mortar_blast": (mix(blast(1.1, 95), *dirt), 0.9),
        "crash": (mix(blast(0.6, 85), 0.7 * clang(170, 0.1), (0.05, 0.8 * crumble())), 0.9),
        "beam": (
            mix(
                struck(tone(0.6, 1900, 160, "reed"), 0.16),
                struck(horn(0.6, 82, 123) * (1 + tone(0.6, 41)), 0.3),
                0.5 * struck(hiss(0.5, 2000, 7000), 0.14),
            ),
            0.8,
        ),
        "deflect": (
            mix(clang(2100, 0.03), (0.02, 0.6 * struck(tone(0.32, 3300, 1300), 0.11))),
            0.55,
        ),
    }


def machinery() -> dict[str, tuple[Signal, float]]:
    fuse = swell(hiss(0.5, 2500, 8000), 0.3, 0.05)
    flames = struck(hiss(0.9, 120, 1400), 0.3)
    chime = mix(struck(tone(0.25, 1320, 1980), 0.07), 0.5 * struck(tone(0.25, 2640, 3960), 0.04))
    return {
        "barrel_hit": (mix(clang(290, 0.08), (0.04, 0.5 * fuse)), 0.6),
        "barrel_blast": (mix(blast(0.9, 75), 0.6 * flames, (0.02, 0.4 * clang(230, 0.1))), 0.9),
        "reflect": (chime, 0.45),
    }


def bosses() -> dict[str, tuple[Signal, float]]:
    steps = [(0.3 * n, mix(0.6 * blast(0.4, 80), 0.3 * clang(190, 0.09))) for n in range(2)]
    charge = tone(0.5, 330, 990, "reed") * (1 + 0.7 * tone(0.5, 14, 30))
    pitches = enumerate((150, 120, 170, 110, 160, 130, 190))
    bursts = [(0.27 * n, 0.6 * blast(0.6, pitch)) for n, pitch in pitches]
    dying = swell(tone(2.15, 90, 880, "brass"), 1.8, 0.05)
    return {
        "boss_arrives": (
            mix(*steps, (0.6, blast(1, 70)), (0.6, 2.4 * horn(1.6, 73.4, 110, 155.6))),
            0.85,
        ),
        "boss_warning": (swell(charge, 0.12, 0.04), 0.5),
        "boss_phase": (
            mix(clang(240, 0.16), 0.6 * blast(0.6, 110), (0.15, 2 * horn(1, 98, 147, bend=1.5))),
            0.85,
        ),
        "boss_defeated": (mix(*bursts, 0.25 * dying, (2.2, 1.3 * blast(1.9, 65))), 0.9),
    }


def announcements() -> dict[str, tuple[Signal, float]]:
    def chime(score: str, pulse: float) -> Signal:
        """Each note rings on under the next."""
        notes = enumerate(score.split())
        return mix(*((n * pulse, melody(note, 0.8, "flute", 0.2)) for n, note in notes))

    def static(seed: int) -> Signal:
        return 0.4 * struck(hiss(0.07, 900, 3200, seed), 0.03)

    toll = [(0.32 * n, mix(horn(0.3, 220, 311), 0.4 * blast(0.3, 100))) for n in range(2)]
    cheer = melody("a4 a4 d5:2 a4 f#5:6", 0.09, "brass") + melody(
        "f#4 f#4 a4:2 f#4 d5:6", 0.09, "brass"
    )
    return {
        "repair": (mix(ratchet(4, 0.055), (0.25, 0.5 * chime("a5 d6", 0.07))), 0.55),
        "upgrade": (
            mix(0.6 * clang(392, 0.05), (0.06, melody("d4 a4 e5 f#5 a5:5", 0.06, "brass", 0.2))),
            0.65,
        ),
        "medal": (mix(chime("a5 d6 f#6 e6 a6", 0.085), 0.5 * horn(1, 294, 370, 440)), 0.6),
        "flag_taken": (melody("d5 g5 d5 g5 b5:3", 0.07, "brass", 0.18), 0.7),
        "flag_dropped": (
            mix(melody("b4 g4 d4:3", 0.08, "brass", 0.15), (0.2, ratchet(2, 0.07))),
            0.6,
        ),
        "flag_returned": (chime("g5 d5 g5", 0.09), 0.55),
        "flag_captured": (
            mix(melody("g4 b4 d5 g5:6", 0.08, "brass"), (0.24, horn(0.9, 196, 294))),
            0.75,
        ),
        "player_joined": (chime("d5 a5", 0.1), 0.5),
        "countdown": (mix(melody("a5", 0.16, "flute", 0.06), 0.4 * ratchet(1, 0)), 0.5),
        "round_won": (mix(0.5 * cheer, drums("sskk.k", 0.09)), 0.7),
        "sudden_death": (
            mix(*toll, (0.64, 1.4 * horn(1.1, 233, 330, 117)), (0.64, 0.6 * blast(1, 75))),
            0.8,
        ),
        "call": (
            mix(static(1), (0.05, melody("e6 - b5 e6", 0.05, "flute")), (0.26, static(2))),
            0.4,
        ),
    }


def band(tune: str, bass: str, beat: str, pulse: float) -> Signal:
    lead = melody(tune, pulse, "brass", 0.55)
    rhythm = 0.9 * melody(bass, pulse, "flute", 0.3)
    return mix(0.6 * lead, rhythm, 0.8 * drums(beat, pulse))


def tunes() -> dict[str, tuple[Signal, float]]:
    march = (
        "d4:3 d4 a4:4 g4:2 f4:2 g4:2 a4:2   f4:3 e4 d4:4 -:2 a3:2 c4:2 d4:2 "
        "f4:3 f4 c5:4 bb4:2 a4:2 g4:2 f4:2   g4:3 a4 e4:8 -:4 "
        "d4:3 d4 a4:4 g4:2 f4:2 g4:2 a4:2   bb4:3 c5 d5:4 -:2 d5:2 c5:2 bb4:2 "
        "a4:3 f4 a4:4 g4:3 e4 c#4:4   d4:10 -:6"
    )
    roots = ("d2 a2", "d2 a2", "f2 c3", "c2 g2", "d2 a2", "bb1 f2", "a1 e2", "d2 a2")
    oompah = " ".join(f"{note}:4" for bar in roots for note in bar.split() * 2)
    return {
        "title": (band(march, oompah, "k.t.s.ttk.t.s.st" * 8, 0.135), 0.6),
        "stage_start": (
            band("d4 d4 a4:2 g4 a4 c5:2 a4 c5 d5:6", "d2:4 f2:4 a2:2 d2:6", "k.s.k.s.ssk", 0.125),
            0.7,
        ),
        "victory": (
            band("a4 d5 f#5:2 e5 f#5 g5:2 e5 c#5 d5:7", "d2:4 g2:4 a2:2 d3:7", "k.s.k.s.ssk", 0.13),
            0.7,
        ),
        "game_over": (
            band(
                "a4:3 g4 f4:2 e4:2 f4:2 c#4:2 d4:8", "d2:4 bb1:4 a1:4 d2:8", "k...k...k.ttk", 0.17
            ),
            0.7,
        ),
    }
