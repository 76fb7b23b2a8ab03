"""Where the picture is taken from."""
