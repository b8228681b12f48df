"""The Python API. This file imports nothing, so that errors and rules load without Numba."""
