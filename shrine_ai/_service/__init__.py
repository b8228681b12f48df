"""`shrine-ai serve`: many games in one process, as JSON Lines. See protocol/SERVICE.md."""
