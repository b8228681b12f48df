"""The C library and the engine of one file, for every system: `python -m tools.native`."""
