"""Records and buffers for entry points, which cannot allocate."""

from shrine_ai._jit.memory import allocate, clone_record, new_record, record_from_bytes
from shrine_ai._seam.loading.entry import Block
