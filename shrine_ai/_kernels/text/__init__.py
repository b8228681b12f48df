"""A small kit for reading and writing text. It knows nothing of Shrine."""
