"""Screens that others are built from or ask through."""
