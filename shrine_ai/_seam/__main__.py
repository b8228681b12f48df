"""Compiles the search into the cache, while the process that started this compiles the rules."""

import os

from shrine_ai._seam import searching
from shrine_ai._seam.loading.entry import load

if __name__ == "__main__":
    # The other process takes the last two in the other order, so each falls to whoever is sooner.
    load(searching.step_by_net, searching.gather_findings, searching.begin_search)
    os._exit(0)  # a tidy end would only take time
