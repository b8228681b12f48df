"""The coach: what comes of a move, and the luck of a game."""
