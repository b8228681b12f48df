"""A search from its orders to its result. A host only allocates, tells the time and runs threads.

Times are in milliseconds, on any clock of the host's.
"""
