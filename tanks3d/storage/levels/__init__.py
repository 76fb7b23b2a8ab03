"""Level files: one small reader per format, all giving the same `Level`."""
