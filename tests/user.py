"""The real app, drawn offscreen and driven through its own input queue."""

import numpy as np

from tanks3d.levels.collection import packs
from tanks3d.levels.collection.upgrade import upgrade_records
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.rules.game import Setup
from tanks3d.ui.app import App
from tanks3d.ui.loop import Loop
from tanks3d.ui.menus.starting import play_screen
from tanks3d.ui.menus.title import TitleScreen
from tanks3d.ui.platform.devices import Input
from tanks3d.ui.platform.engine import Display
from tanks3d.ui.platform.snapshots import grab


class User:
    def __init__(self, engine):
        self.engine = engine
        self._launch()

    def _launch(self):
        self.app = App(self.engine, Display(quality="fast"))
        self.loop = Loop(self.app)
        upgrade_records()
        self.app.push(TitleScreen(self.app))
        self.app.back_to_first_screen()
        self.wait(1)

    def relaunch(self):
        self.app.close()
        self._launch()

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def on(self):
        return type(self.screen).__name__

    def wait(self, frames, fps=60):
        for _ in range(frames):
            self.loop.frame(1 / fps, render=False)

    def wait_for(self, screen):
        for _ in range(400):
            if self.on == screen:
                return
            self.wait(1, fps=10)
        raise AssertionError(f"still on {self.on}")

    def tap(self, *controls):
        for control in controls:
            self.app.devices.press(control)
            self.app.devices.release(control)
            self.wait(1)

    def hold(self, control, frames):
        self.app.devices.press(control)
        self.wait(frames)
        self.app.devices.release(control)
        self.wait(1)

    def send(self, kind, name=""):
        self.app.devices.queue.append(Input(kind, name))
        self.wait(1)

    def type(self, text):
        for letter in text:
            self.send("type", letter)

    def point(self, x, y):
        self.app.devices.pointer = (x * self.app.overlay.scale, y * self.app.overlay.scale)
        self.send("point")

    def rest(self):
        """Keep off the buttons until the screen takes a press."""
        while self.app.now < self.screen.deaf_until:
            self.wait(1, fps=10)

    def select(self, label):
        self.rest()
        labels = [item.label for item in self.screen.items()]
        while self.screen.selected != labels.index(label):
            self.tap("arrow_down")

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.tap("enter")

    def open_mode(self, name, title="Play"):
        self.choose(title)
        while self.screen.card.name != name:
            self.tap("arrow_right")

    def start(self, *levels, mode=BATTLE, bots=(), **setup):
        """Play these levels, from the moment when the players can drive."""
        game = Game(mode, packs.Pack("Test", "test", levels), Setup(**setup), bots=bots)
        self.app.push(play_screen(self.app, game))
        while game.stage.tick < 40:
            self.wait(1, fps=10)
        return game

    def texts(self):
        """What is written on the screen as it was last painted."""
        self.wait(1)
        return self.app.overlay.canvas.written

    def look(self):
        """The picture as it stands. No repaint is forced, so a stale one shows."""
        for _ in range(2):
            self.app.last_stirred = self.app.now
            self.loop.frame(0)
        return np.asarray(grab(self.app.base.win), dtype=int)
