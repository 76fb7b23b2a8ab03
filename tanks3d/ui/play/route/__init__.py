"""The map of an Expedition's act, on which the players choose their next stage."""
