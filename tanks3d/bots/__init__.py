"""Computer players: state in, command out. They never touch the rules' dice."""
