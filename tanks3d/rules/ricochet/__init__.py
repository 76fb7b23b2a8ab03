"""Ricochet, a brick-breaker. `stage.Stage.step` is the place to start reading."""
