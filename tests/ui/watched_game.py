"""The real program, which also prints what is going on whenever that changes."""

import json
import os
import signal

from tanks3d import cli
from tanks3d.match import game as games
from tanks3d.ui import launch

real_start = launch.start_engine


def start_and_watch(*arguments, **options):
    base = real_start(*arguments, **options)
    from tanks3d.ui.app import App

    real_frame, last = App.frame, {}

    def frame(app, seconds):
        drew = real_frame(app, seconds)
        if app.screens:
            now = {"screen": type(app.screens[-1]).__name__, "held": sorted(app.devices.held)}
            now |= {"camera": app.settings.camera, "up key": app.devices.key_label("w")}
            now["size"] = [app.base.win.get_x_size(), app.base.win.get_y_size()]
            if now["screen"] == "BattlePlay":
                game = app.screens[-1].game
                player, rows = game.stage.players[0], game.stage.terrain.piece_rows()
                now |= {"x": player.x, "y": player.y, "phase": player.phase}
                now["bricks by player"] = "".join(row[:16] for row in rows[40:]).count("#")
            if now != last:
                print(json.dumps(now), flush=True)
                last.clear()
                last.update(now)
        return drew

    App.frame = frame
    return base


def check_and_signal(stage, real_check=games.check_byte):
    """The worst moment: the player has just moved, and the tick is half recorded."""
    if stage.players[0].y < 190 and (name := os.environ.pop("SIGNAL_IN_A_TICK", "")):
        signal.raise_signal(signal.Signals[name])
    return real_check(stage)


if "SIGNAL_IN_A_TICK" in os.environ:
    games.check_byte = check_and_signal
launch.start_engine = start_and_watch
cli.main()
