"""One view for each game, made of entities on a diorama."""
