"""Moves played on in the same sampled worlds, so that what comes of each can be counted."""
