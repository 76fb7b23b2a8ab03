"""Packs of levels, and the library in which the player keeps them."""
