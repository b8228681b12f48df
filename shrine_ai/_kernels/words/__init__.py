"""A game in words: what is said of it, in no language, and the language that a reader gets."""
