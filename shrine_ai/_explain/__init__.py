"""A game in words: what happened, what a move would do, and why some cards are no move."""
