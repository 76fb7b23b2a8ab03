"""The screens that the flows show after a stage."""
