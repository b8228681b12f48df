"""Measuring, compiled: the luck of a game, and the fixed work of the bench."""
