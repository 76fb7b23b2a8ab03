"""Who plays, in which seat, and on which keys or pad."""
