"""The window, the input devices and the screens."""
