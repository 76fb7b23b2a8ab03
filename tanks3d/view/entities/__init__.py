"""Ursina entities, each the mirror of one piece of state."""
