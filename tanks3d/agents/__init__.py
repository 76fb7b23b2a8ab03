"""A battle as a program sees and plays it. `tanks3d.env` and `--agent` both stand on this."""
