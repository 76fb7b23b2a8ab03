"""Random keys, clicks, resizes and focus changes in the real window. Use a display of its own:

xvfb-run -s "-screen 0 1400x1000x24" python -m tests.monkey [SECONDS] [SEED]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from random import Random

from tanks3d.languages import LANGUAGES

KEYS = [
    *["Return", "Down", "Up", "space"] * 6,
    *["Left", "Right", "Escape"] * 3,
    *"wasdfcpmtrbzynkqe0123456789",
]
KEYS += ["F2", "F11", "Tab", "BackSpace", "Delete", "Prior", "Next", "ctrl+s", "Control_R"]
REPLAY = Path(__file__).parent / "data" / "replays" / "arcade.t3r"
STARTS = [
    # arguments, and the keys that lead to the screen where the random input begins
    (["play", "--mode", "expedition", "--players", "2"], ""),
    (["play", "won.txt", "--mode", "expedition", "--bot"], "sleep 9"),
    (["play", "--mode", "versus", "--flag", "--bots", "2"], ""),
    (["host", "--lan", "--mode", "expedition", "--bots", "2,3"], ""),
    *(([], "Return" + " Right" * card + " Down") for card in range(7)),
    *(([], "Down Return" + " Down" * row + " Return") for row in range(4)),
    *(([], "Down " * row + "Return") for row in range(2, 5)),
    ([], "Return Down Down Down Return"),
    (["host", "--lan"], ""),
    (["play", "--players", "4", "--camera", "chase"], "sleep 2 Escape Down Down Down Return"),
    (["play", "--mode", "versus", "--players", "4", "--bots", "3,4"], ""),
    (["play", "--mode", "expedition", "--stage", "16", "--players", "2"], ""),
    (["edit"], "n"),
    (["replay", REPLAY], ""),
    (["play", "won.txt", "--bot"], "sleep 6.5"),
    (["play", "won.txt", "--bot"], "sleep 12"),
    (["play", "lost.txt"], "sleep 3 Right space sleep 11"),
    (["play", "--mode", "dash", "--stage", "6"], "keydown Right sleep 3 keyup Right"),
    *((["play", "--mode", mode], "") for mode in ("battle", "ricochet", "onslaught")),
]
FILES = {
    "0.txt": "0 1 0 2 0 0\n" * 6,
    "won.txt": "tanks3d level 1\nenemies: 1 basic\nspawns: 1,1\nmap:\n" + "..........\n" * 12,
    "lost.txt": ("." * 26 + "\n") * 26,
}


def lead_in(keys):
    words = iter(keys.split())
    for word in words:
        xdotool(
            *((word, next(words)) if word in ("sleep", "keydown", "keyup") else ("key", word)),
            "sleep",
            0.06,
        )


def xdotool(*arguments):
    return subprocess.run(
        ["xdotool", *map(str, arguments)], capture_output=True, text=True, timeout=60
    ).stdout


def poke(window, desktop, dice):
    roll = dice.random()
    if roll < 0.66:
        xdotool("key", dice.choice(KEYS))
    elif roll < 0.74:
        xdotool(dice.choice(("keydown", "keyup", "keyup")), dice.choice(KEYS[:36]))
    elif roll < 0.97:
        press = (
            dice.choice(("click", "click", "mousedown", "mouseup")),
            dice.choice((1, 1, 1, 1, 2, 3, 4, 5)),
        )
        xdotool("mousemove", "--window", window, dice.randrange(640), dice.randrange(400), *press)
    elif roll < 0.985:
        xdotool(
            "windowsize",
            window,
            dice.choice((1, 40, 500, 640, 640, 900)),
            dice.choice((1, 40, 400, 400, 700)),
        )
    else:
        xdotool("windowfocus", desktop, "sleep", 0.2, "windowfocus", window)


def main(seconds=600, seed=0):
    dice, deadline, screens, faults = Random(seed), time.monotonic() + seconds, set(), 0
    desktop = xdotool("search", "--maxdepth", 0, "").split()[0]
    with tempfile.TemporaryDirectory() as home:
        log = Path(home, "log")
        for name, text in FILES.items():
            Path(home, name).write_text(text)
        for (arguments, keys), language in zip(cycle(STARTS), cycle(LANGUAGES)):
            if time.monotonic() > deadline:
                break
            for save in Path(home).glob("saves/*") if keys else ():
                save.unlink()  # "Continue" would shift the title's menu
            command = [sys.executable, "-m", "tests.watched_game", *arguments, "--size", "640x400"]
            with log.open("w") as out:
                environment = {**os.environ, "TANKS3D_HOME": home, "TANKS3D_NETWORK": "loopback"}
                environment |= {"LANGUAGE": language, "SDL_AUDIODRIVER": "dummy"}
                game = subprocess.Popen(command, env=environment, cwd=home, stdout=out, stderr=out)
            window = xdotool("search", "--sync", "--name", "^Tanks 3D$").split()[0]
            xdotool("sleep", 1, "windowfocus", window)
            lead_in(keys)
            until = time.monotonic() + 10
            while game.poll() is None and time.monotonic() < until:
                poke(window, desktop, dice)
            if game.poll():  # a crash in native code prints nothing
                faults += 1
                print(f"exit status {game.returncode} from {arguments} {keys}", flush=True)
            game.kill()  # perhaps in the middle of a write, which the next start must survive
            game.wait()
            xdotool("keyup", *set(KEYS))
            for line in log.read_text().splitlines():
                if line.startswith("{") and line.endswith("}"):
                    # A host also prints its code.
                    screens |= {json.loads(line).get("screen")} - {None}
                else:
                    faults += 1
                    print(line, flush=True)
            for crash in Path(home).glob("crash-*.log"):
                print(crash.read_text(), flush=True)
                crash.unlink()
    print(f"{faults} faults on {len(screens)} screens: {' '.join(sorted(screens))}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
