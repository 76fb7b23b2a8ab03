"""Preparing a battle's models and explosions while it opens, and not when they are first seen."""

from collections.abc import Iterator
from typing import Final

from tanks3d.rules.battle.stage import Stage
from tanks3d.view.effects import particles
from tanks3d.view.effects.bursts import GREAT_EXPLOSION
from tanks3d.view.entities.player_tank import kit_models
from tanks3d.view.entities.tank_model import MOST_STARS, player_model
from tanks3d.view.render.fitting import Fit
from tanks3d.view.render.models import fitted_model, model_or
from tanks3d.view.render.quality import CLOSE, NEAR, USUAL

_IN_ANY_BATTLE: Final = (
    "base", "bomb", "chip", "cockpit", "fireball", "hull", "landmine", "plating", "ray", "wreck",
)  # fmt: skip


def _models_of(stage: Stage) -> Iterator[tuple[str, Fit | None]]:
    for name in _IN_ANY_BATTLE:
        yield name, None
    for stars in range(MOST_STARS + 1):
        yield player_model(stars), None
    for player in stage.players:
        yield f"crest{player.seat + 1}", None
        for name in kit_models(stage, player.career):
            yield name, None
    for power_up in stage.rules.power_ups.values():
        yield power_up.model, None
    for name in sorted(set(stage.roster)):
        kind = stage.rules.enemies[name]
        yield kind.model, Fit(kind.model_percent, kind.model_turn)


def preload(stage: Stage) -> None:
    """Only the fine models of `medium` and `high` are slow enough to need this."""
    for name, fit in _models_of(stage):
        if model_or(name, ""):  # a missing one is reported when it is first shown
            for detail in (USUAL, NEAR, CLOSE):
                fitted_model(name, detail, fit)
    for part in GREAT_EXPLOSION:
        if isinstance(part, particles.Burst):
            particles.work_out(part)
