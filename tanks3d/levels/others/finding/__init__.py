"""Finding the grids in any text. Nothing here knows what a symbol means, or runs any code."""
