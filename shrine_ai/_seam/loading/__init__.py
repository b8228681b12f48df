"""How an entry point is called, and where its machine code comes from."""
