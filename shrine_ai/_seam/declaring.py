"""What is declared below the seam, and can be read without NumPy, as the handshake must."""

from shrine_ai._kernels.engine.options import (
    EMPTY,
    ENGINE_OPTIONS,
    HASH_MB,
    LEVEL,
    MOVE_OVERHEAD,
    THREADS,
    Option,
)
from shrine_ai._kernels.game.rule_options import RULE_OPTIONS
from shrine_ai._kernels.ugi.declarations import (
    AUTHOR,
    ERROR,
    HELP_TEXT,
    LAST_WORDS,
    MOST_LINE_BYTES,
    RULES_AS_OPTIONS,
    handshake,
)
