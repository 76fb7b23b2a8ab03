"""The screens between games."""
