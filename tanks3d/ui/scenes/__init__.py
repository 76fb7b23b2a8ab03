"""Each game as the player meets it: picture, sound and HUD."""
