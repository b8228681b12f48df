"""Shrine as an OpenSpiel game, over the compiled core."""
