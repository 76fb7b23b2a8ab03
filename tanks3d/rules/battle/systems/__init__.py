"""Each moves its part of the `World`. `Stage.step` gives their order."""
