"""Recorded games, which serve as replays and as saves."""
