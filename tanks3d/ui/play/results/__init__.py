"""The screens that follow a stage against the enemies."""
