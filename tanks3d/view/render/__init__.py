"""Meshes, shaders, textures and the passes that get them onto the window."""
