"""Tanks 3D: Battle City on a 2D grid, drawn as a 3D diorama."""
