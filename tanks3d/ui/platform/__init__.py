"""The engine, the window and the devices: all that differs between computers."""
