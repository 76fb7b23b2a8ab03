"""Whole games: what each stage is, and what is carried on to the next."""
