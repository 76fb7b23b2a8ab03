"""The field and the land around it."""
