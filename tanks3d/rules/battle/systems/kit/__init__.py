"""What a kit does by itself, and as its tank fires. Each hit goes through `damage.py`.

`kit_effects/` has what it adds to shells and hits.
"""
