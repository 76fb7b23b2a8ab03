"""Tiled maps, as XML or JSON."""
