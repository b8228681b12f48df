"""The seam over the compiled code: its whole interface, and the loader behind it.

Everything below this folder is compiled. Everything above it calls only what `kernels` declares.
"""
