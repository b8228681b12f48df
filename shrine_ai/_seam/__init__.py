"""The seam over the compiled code: all that the folders above may see of `_kernels`.

Each page declares the entry points of one subject, and names the records and constants that go with
them. An entry point is called like the function that it stands for, whose docstring says what it
does. `_jit/signatures.py` says how to read a declaration.
"""
