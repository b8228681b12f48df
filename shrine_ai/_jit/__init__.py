"""What compiled code is written with, and how it becomes machine code.

Only `compiler/` imports Numba, and only it and `machine_code` import LLVM. Neither is loaded until
there is something to compile or to load from the cache.
"""
