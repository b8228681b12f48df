"""The tuner: a match in which an engine's options change from deal to deal."""
