"""Levels as files: our own format, other games' formats, and the player's collection."""
