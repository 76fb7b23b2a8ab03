"""The real program, which also prints what is going on whenever that changes."""

import json
import os
import queue
import signal
import sys
import threading

from tanks3d import cli
from tanks3d.match import runner
from tanks3d.rules.battle.stage import Stage
from tanks3d.ui import launch

real_start, orders, pads = launch.start_engine, queue.Queue(), {}


def work_a_pad(number, button, down):
    """Each line of standard input moves a button of a virtual pad, which its first use plugs in."""
    from tests.virtual_pad import VirtualPad

    if number not in pads:
        pads[number] = VirtualPad()
    if button:
        pads[number].set(button, down)


def start_and_watch(*arguments, **options):
    base = real_start(*arguments, **options)
    from tanks3d.ui.loop import Loop

    real_frame, last = Loop.frame, {}
    threading.Thread(target=lambda: list(map(orders.put, sys.stdin)), daemon=True).start()

    def frame(loop, seconds):
        while not orders.empty():
            work_a_pad(*json.loads(orders.get()))
        drew, app = real_frame(loop, seconds), loop.app
        if app.screens:
            now = {"screen": type(app.screens[-1]).__name__, "held": sorted(app.devices.held)}
            now |= {"camera": app.settings.camera, "up key": app.devices.key_label("w")}
            now["size"] = [app.base.win.get_x_size(), app.base.win.get_y_size()]
            now["place"], now["notices"] = app.window.place[:2], list(app.notices)
            now["pointer hidden"] = app.base.win.get_properties().get_cursor_hidden()
            now["settled"] = not app.window._asked_for
            seating = getattr(app.screens[-1], "seating", None)
            now["seated"] = seating.devices.claims if seating else {}
            items = getattr(app.screens[-1], "items", list)()
            now["first choice"] = items[0].label if items else None
            now["choices"] = [item.label for item in items]
            now["pads"] = len(app.devices.pads.plugged)
            now["selected"] = getattr(app.screens[-1], "selected", None)
            if now["screen"] == "TextPrompt":
                now["text"] = app.screens[-1].field.text
                now["input method"] = not app.devices.input_method.is_out_of_reach
            game = app.screens[-1].game if now["screen"] == "PlayScreen" else None
            if game and isinstance(game.stage, Stage):
                player, rows = game.stage.players[0], game.stage.terrain.piece_rows()
                now |= {"x": player.x, "y": player.y, "phase": player.phase, "board": game.board}
                now["facings"] = [each.facing for each in game.stage.players]
                now["round"] = getattr(game.campaign, "round", None)
                now["bricks by player"] = "".join(row[:16] for row in rows[40:]).count("#")
            if now != last:
                print(json.dumps(now), flush=True)
                last.clear()
                last.update(now)
        return drew

    Loop.frame = frame
    return base


def check_and_signal(stage, real_check=runner.check_byte):
    """The worst moment: the player has just moved, and the tick is half recorded."""
    if stage.players[0].y < 190 and (name := os.environ.pop("SIGNAL_IN_A_TICK", "")):
        signal.raise_signal(signal.Signals[name])
    return real_check(stage)


if "SIGNAL_IN_A_TICK" in os.environ:
    runner.check_byte = check_and_signal
launch.start_engine = start_and_watch
cli.main()
