"""Judging positions and whole games: analysis, mistakes and luck."""
