"""The stand-alone game: a folder that holds its own Python, made by PyInstaller."""
