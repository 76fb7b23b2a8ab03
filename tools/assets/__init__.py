"""The sources of our models, textures, sounds and typeface."""
