"""From Python to LLVM IR that suits any processor. All use of Numba is here."""
