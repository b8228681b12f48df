"""Compiles the search into the cache, while the process that started this compiles the rules."""

import os

from shrine_ai._seam import searching
from shrine_ai._seam.loading.entry import load

if __name__ == "__main__":
    load(searching.step_search, searching.begin_search)  # the second falls to whoever is sooner
    os._exit(0)  # a tidy end would only take time
