"""A game against a person: in the `terminal`, or in the `web` application."""
