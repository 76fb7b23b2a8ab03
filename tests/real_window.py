"""The real program in a window under Xvfb, worked by xdotool and by virtual pads."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.support import skip_unless


class Window:
    def __init__(self, display, *arguments):
        self._environment = {**os.environ, "DISPLAY": display}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.watched_game", *map(str, arguments)],
            cwd=Path(__file__).parents[1],
            stdin=subprocess.PIPE,
            env=self._environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._lines, self.state = queue.Queue(), {}
        threading.Thread(
            target=lambda: list(map(self._lines.put, self.process.stdout)), daemon=True
        ).start()
        self.until(lambda state: state)
        self.id = self.xdotool("search", "--sync", "--name", "^Tanks 3D$").split()[0]
        self.xdotool("windowfocus", "--sync", self.id)

    def xdotool(self, *arguments):
        return subprocess.check_output(
            ["xdotool", *arguments], env=self._environment, text=True, timeout=30
        )

    def until(self, wanted, seconds=20):
        deadline = time.monotonic() + seconds
        while not wanted(self.state):
            try:
                line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                raise AssertionError(f"stuck at {self.state}") from None
            self.state = json.loads(line)
        return self.state

    def pad(self, number, button, down):
        print(json.dumps([number, button, down]), file=self.process.stdin, flush=True)

    def press(self, key, leads_to):
        self.xdotool("key", key)
        self.until(lambda state: state["screen"] == leads_to)


def open_windows():
    missing = [
        name for name in ("Xvfb", "xdotool", "setxkbmap", "openbox") if not shutil.which(name)
    ]
    skip_unless(not missing, f"needs {', '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x768x24"]
    windows, helpers = [], []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        display = f":{server.stdout.readline().strip()}"

        def open_window(*arguments, layout="us", size="640x480", managed=False):
            subprocess.run(["setxkbmap", "-display", display, layout], check=True)
            if managed:  # only a window manager gives frames and fullscreen
                ready = ["openbox", "--startup", "echo ready"]
                environment = {**os.environ, "DISPLAY": display}
                helpers.append(subprocess.Popen(ready, env=environment, stdout=subprocess.PIPE))
                helpers[-1].stdout.readline()
            windows.append(Window(display, *arguments, *(("--size", size) if size else ())))
            return windows[-1]

        open_window.display = display
        yield open_window
        for process in (*(window.process for window in windows), *helpers):
            process.kill()
            process.wait()
        server.terminate()
