"""Trying the game as a Russian player on Windows would, under Wine."""
