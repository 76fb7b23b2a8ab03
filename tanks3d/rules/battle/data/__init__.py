"""The kinds and the numbers, which a preset can change."""
