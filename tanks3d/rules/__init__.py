"""The games as integers on a grid: standard library only, no files, no clock."""
