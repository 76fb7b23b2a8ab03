"""How upgrades, fusions and starting tanks look in play."""
