"""Guessing a legend, for the player to confirm. Start at `proposal.py`."""
