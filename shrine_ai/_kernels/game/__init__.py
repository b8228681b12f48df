"""A game: its notation, its rule options, its history and views, and all of that as JSON."""
