"""What is painted over a game while it runs."""
