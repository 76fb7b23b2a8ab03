"""A fingerprint of a stage's whole state, the same on every platform and Python."""

import json
from dataclasses import asdict
from hashlib import sha256

from tanks3d.rules.battle.stage import Stage


def digest(stage: Stage) -> str:
    state = [
        (stage.tick, stage.outcome, stage.buttons_dead_at, stage.ends_at),
        (stage.base_whole, stage.freeze, stage.shovel),
        (stage.roster, stage.enemies_sent, stage.enemies_gone),
        (stage.next_spawn, stage.next_place, stage.spawn_interval, stage.temper),
        (stage.players, stage.enemies, stage.shells, stage.power_up),
        stage.dice.getstate()[1],
    ]
    text = json.dumps(state, default=asdict, sort_keys=True)
    return sha256(text.encode() + stage.terrain.pieces).hexdigest()[:32]
