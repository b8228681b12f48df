"""Where pickles made by release 0.1.0 look for their classes. Nothing else may import this."""

import sys

import shrine_ai

for _module in ("errors", "game", "move", "results", "rules", "table"):
    sys.modules[f"{__name__}.{_module}"] = shrine_ai
