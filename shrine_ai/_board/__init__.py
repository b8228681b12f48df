"""The analysis board: a game at a real table, entered by hand, with cards that nobody remembers."""
