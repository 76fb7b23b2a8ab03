"""Battle City, exact to the tick. `stage.Stage.step` is the place to start reading."""
