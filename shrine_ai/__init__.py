"""An engine for the card game Shrine."""

__version__ = "0.1.0"
