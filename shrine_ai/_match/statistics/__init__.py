"""Scores, Elo and the sequential test, from pairs of games."""
