"""What a result was measured on."""

import os
import platform
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from shrine_ai import __version__
from shrine_ai._engine.net_file import net_id
from shrine_ai._seam.loading.loader import describe_code

_VECTOR_SETS = (
    *("sse2", "sse4.2", "avx", "avx2", "avxvnni", "avx512f", "avx512bw", "avx512vnni"),
    *("neon", "dotprod", "sve", "sve2"),
)


def describe_machine() -> dict[str, Any]:
    code = describe_code()
    return {
        "version": __version__,
        "net": net_id(),
        "processor": f"{_processor_name()} ({code.processor})",
        "cores": os.cpu_count(),
        "build": code.build,
        "vector_instructions": [name for name in _VECTOR_SETS if name in code.features],
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "numba": code.numba,
    }


def _processor_name() -> str:
    with suppress(OSError):  # Linux tells `platform` only the architecture
        if found := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M):
            return found[1].strip()
    return platform.processor() or platform.machine()
