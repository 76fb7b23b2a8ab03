"""What follows the end of a stage, in each kind of game."""
