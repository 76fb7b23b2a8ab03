"""Our own level format, and the limits that hold for a level in any format."""
