"""The ways to win and lose. `goal.py` says what a goal is, and `table.py` lists them all."""
