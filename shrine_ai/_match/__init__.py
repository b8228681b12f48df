"""Matches between engines: the referee, its records and its statistics."""
