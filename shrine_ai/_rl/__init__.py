"""Shrine for reinforcement learning: many games at once, as arrays, with few action ids."""
