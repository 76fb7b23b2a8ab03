"""Each model, as a function of the modelling kit."""
