"""Sparks, smoke and other things that do not last."""
