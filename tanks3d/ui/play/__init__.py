"""The screens of a game that is being played or watched."""
