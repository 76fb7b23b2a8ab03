"""From a grid of somebody else's symbols to a level."""
