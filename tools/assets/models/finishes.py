"""The finishes that several models share. Each mix of gloss and metal is one more material."""

from tools.assets.modelling.shapes import Finish

SATIN = 0.5
SHINY = 0.8

PAINT = Finish("#ffffff", "paint", SHINY)
HULL = Finish("#e2e2e2", "paint", SHINY)
SHADE = Finish("#8e8a90", "paint", SHINY)
LEAF = Finish("#ffffff", "paint", 0.25)
TRACK = Finish("#43454f", "track", SATIN)
RUBBER = Finish("#2a2b33", gloss=SATIN)
BLACK = Finish("#121319", gloss=SATIN)
IRON = Finish("#3a3e4b", gloss=SATIN)
METAL = Finish("#aab3c4", gloss=SHINY, metal=0.7)
GOLD = Finish("#ffc93c", gloss=SHINY, metal=0.7)
OLD_GOLD = Finish("#e8961e", gloss=SHINY, metal=0.7)
WHITE = Finish("#fff8ec", gloss=SATIN)
RED = Finish("#e22f26", gloss=SATIN)
LAMP = Finish("#fff0b0", "glow")
EMBER = Finish("#ff4a2a", "glow")
WINDOW = Finish("#ffc868", "glow")
WOOD = Finish("#bd8548")
BARK = Finish("#75502f")
STONE = Finish("#aaa7a6")
CANVAS = Finish("#eadcb0")
SNOW = Finish("#f4f8ff")
