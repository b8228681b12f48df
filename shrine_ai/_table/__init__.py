"""The table: playing the engine in a browser or a terminal, and reviewing games."""
