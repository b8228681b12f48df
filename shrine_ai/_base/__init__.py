"""Errors, and the plumbing that every layer may use. Nothing here knows Shrine or Numba."""
