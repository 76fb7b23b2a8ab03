"""Dash, a run-and-jump course seen from the side. Here y goes up, from the floor."""
