"""`Engine`: a search with its limits, clock, levels and threads."""
