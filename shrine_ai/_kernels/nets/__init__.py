"""The three nets: their inputs, their arithmetic, their file, and the net as a player."""
