"""Lets `python -m tanks3d` start the game."""

from tanks3d.cli import main

main()
