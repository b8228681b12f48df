"""Every entry point of every page, for the tools that build them."""

import importlib
import pkgutil

from shrine_ai import _seam
from shrine_ai._jit.signatures import SIGNATURES as SIGNATURES

for _page in pkgutil.iter_modules(_seam.__path__, f"{_seam.__name__}."):
    importlib.import_module(_page.name)
