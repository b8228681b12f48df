"""Going through a language's sentence a *gap* at a time: `{cards}`, or with a form `{cards:+}`."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.text.text import Text, byte_at
from shrine_ai._kernels.words.codes import PHRASES, with_span
from shrine_ai._kernels.words.reader import ENGLISH, Reader, span_of

OPEN, CLOSE, COLON, SLASH = b"{}:/"

GAP = np.dtype(
    [
        # Places in the reader's text: the sentence, and the plain words that lead up to the gap.
        *((name, "i8") for name in ("start", "end", "lead")),
        # The gap's marks. One that it lacks has the place of `close`.
        *((name, "i8") for name in ("open", "colon", "slash", "close")),
        ("name", "i8"),  # a code
        ("tongue", "i8"),
    ]
)
Gap: TypeAlias = Any

new_gap = stack_record(GAP)


@compact
def open_sentence(gap: Gap, reader: Reader, code: int, tongue: int) -> None:
    gap.start, gap.end = span_of(reader, code, tongue)
    gap.close, gap.tongue = gap.start - 1, tongue


@compact
def next_gap(gap: Gap, text: Text) -> bool:
    """If there is none, `lead` and `open` span the sentence's last words."""
    gap.lead = gap.close + 1
    gap.open = find(text, OPEN, gap.lead, gap.end)
    gap.close = find(text, CLOSE, gap.open, gap.end)
    gap.colon = find(text, COLON, gap.open, gap.close)
    gap.slash = find(text, SLASH, gap.colon, gap.close)
    gap.name = with_span(PHRASES, text, gap.open + 1, gap.colon)
    return bool(gap.open < gap.end)


@compact
def first_gap_of(reader: Reader, code: int, name: int) -> int:
    """Where the English of a code first speaks of a part; or -1."""
    gap = new_gap()
    open_sentence(gap, reader, code, ENGLISH)
    while next_gap(gap, reader.text):
        if gap.name == name:
            return int(gap.open)
    return -1


@compact
def find(text: Text, byte: int, start: int, end: int) -> int:
    """Or the end."""
    while start < end and byte_at(text, start) != byte:
        start += 1
    return min(start, end)
