"""Finding records by their keys. They are used from the front, so no memory is touched in vain."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline

NONE = -1
_BUCKETS = 1 << 15

INDEX = np.dtype(
    [
        ("used", "i8"),  # of the records. Set it to 0 to forget them all
        ("buckets", "i4", (_BUCKETS,)),  # each one's newest record; never cleared, so maybe stale
    ]
)
Index: TypeAlias = Any

# The first fields of each record. The chain leads to the next of its bucket, or is NONE.
INDEXED = ("key", "i8"), ("chain", "i8"), ("visits", "i8")


@inline
def find_or_add(index: Index, records: Any, key: int) -> int:
    """The number of the key's record, which has no visits if it is new; or NONE if none fits."""
    bucket = key & _BUCKETS - 1
    newest = int(index.buckets[bucket])
    if newest >= index.used or records[newest].key & _BUCKETS - 1 != bucket:
        newest = NONE
    number = newest
    while number != NONE and records[number].key != key:
        number = records[number].chain
    if number == NONE and index.used < len(records):
        number = index.buckets[bucket] = index.used
        index.used += 1
        record = records[number]
        record.key, record.chain, record.visits = key, newest, 0
    return number
