"""On the first start two processes share the compiling, and hand code over in the cache.

The second compiles the search, which takes longest. The engine meanwhile compiles two of its
callees, `generate` and then `sample_likely_world`, and gets `play` in return.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile

from shrine_ai._base.cores import usable_cores
from shrine_ai._jit.cache import cache_folder
from shrine_ai._jit.decorators import when_compiling
from shrine_ai._search.net.searcher import compile_search


@contextmanager
def search_compiled_meanwhile() -> Iterator[None]:
    """If the block compiles anything, the search is in the cache after it, where that can be."""
    children: list[subprocess.Popen[bytes]] = []

    def start() -> None:
        folder = cache_folder("_search")
        if folder is None or usable_cores() < 2:
            return
        with suppress(OSError):  # the engine then compiles the search itself
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            silent = subprocess.DEVNULL
            command = [sys.executable, "-P", "-m", __name__]
            children.append(
                subprocess.Popen(
                    command, stdin=silent, stdout=silent, stderr=silent, env=environment
                )
            )

    with when_compiling(start):
        yield
    for child in children:
        child.wait()


if __name__ == "__main__":
    gc.disable()  # its memory is about to go anyway
    compile_search()
    os._exit(0)  # sparing the engine the wait for a tidy end
