"""All the compiled code. It knows Shrine, and allocates nothing; `_seam` is the only way in."""
