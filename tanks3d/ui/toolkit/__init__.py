"""Flat drawing: text, panels and icons."""
