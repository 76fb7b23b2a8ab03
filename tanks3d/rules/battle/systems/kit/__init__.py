"""What upgrades, fusions and starting tanks do in play. Each hit goes through `damage.py`."""
