"""A game over time: who plays it, the clock that moves it on, and how it is saved and replayed.

Start at `game.py` and `runner.py`.
"""
