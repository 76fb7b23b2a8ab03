"""The field: what stands on it, who is where, and the ways across it."""
