"""All that knows Numba and LLVM: decorators, the cache, linking, bit and vector primitives."""
