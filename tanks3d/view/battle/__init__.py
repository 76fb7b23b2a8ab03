"""The view of a battle."""
