"""From flat outlines to solids, and from those to glTF."""
