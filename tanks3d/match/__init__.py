"""Running games over time: the clock, scripted runs and staged battles."""
