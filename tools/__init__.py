"""Scripts that make the shipped assets and the pictures in the docs."""
