"""Where a game runs: on this computer alone, or across a network."""
