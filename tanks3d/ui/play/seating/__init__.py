"""The screens on which people take their seats. `match/seating.py` holds who sits where."""
