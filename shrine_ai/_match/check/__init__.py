"""Checking anyone's engine against the rules and the protocol."""
