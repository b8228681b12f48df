"""The engine's numeric options, which the protocol must list before Numba has loaded."""

from shrine_ai._seam.declaring import HASH_MB as HASH_MB
from shrine_ai._seam.declaring import LEVEL as LEVEL
from shrine_ai._seam.declaring import MOVE_OVERHEAD as MOVE_OVERHEAD
from shrine_ai._seam.declaring import THREADS as THREADS
