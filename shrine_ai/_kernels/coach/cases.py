"""A case: two moves at one table, and the weightiest cause so far that favours the better."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.coach.differences import COUNTS, NO_COUNT, topic_of, turns_of, weight_of
from shrine_ai._kernels.coach.futures import LOOKS, STRIDE, Futures
from shrine_ai._kernels.coach.prospects import PROSPECT, foresee
from shrine_ai._kernels.core.state import STATE
from shrine_ai._kernels.words.codes import coded, extended
from shrine_ai._kernels.words.speech import SPEECH, add, hush, say_code

CASE = np.dtype(
    [
        ("now", STATE),
        ("this", PROSPECT),
        ("better", PROSPECT),
        ("weights", "f8", (COUNTS,)),
        ("weight", "f8"),  # of the cause
        ("topics", "i8"),  # those that bear it out
        ("said", SPEECH),
    ]
)
Case: TypeAlias = Any

new_case = stack_record(CASE)


@compact
def open_case(case: Case, futures: Futures) -> None:
    copy_record(case.now, futures.knowledge["view"])
    foresee(case.this, case.now, futures.moves[0])
    foresee(case.better, case.now, futures.moves[1])
    for count in range(COUNTS):
        case.weights[count] = weight_of(futures, count)
    case.weight, case.topics = -1.0, 0
    hush(case.said)


@compact
def suggest(case: Case, cause: str, topics: int, names: str, *parts: int) -> None:
    """A cause weighs what the differences of its topics do. Of equals, the first is kept."""
    weight, left, seat = 0.0, topics, case.now.mover
    while left:
        count = _weightiest(case, left & -left, 0)
        weight += 0.0 if count == NO_COUNT else case.weights[count]
        left &= left - 1
    if weight > case.weight:
        case.weight, case.topics = weight, topics
        hush(case.said)
        say_code(case.said, extended(coded("cause."), cause), names, parts[0], parts[1], parts[2])
        add(case.said, "player opponent", 1 + seat, 2 - seat)


@compact
def worth_telling(case: Case, topics: int) -> int:
    """A count of those topics, or NO_COUNT. Of what the cause has said, how it lasts is news."""
    news = _weightiest(case, topics, case.topics)
    return _weightiest(case, topics, 0) if news == NO_COUNT else news


@compact
def _weightiest(case: Case, topics: int, only_at_last: int) -> int:
    found, most = NO_COUNT, 0.0
    for count in range(COUNTS):
        wanted = topics if turns_of(count) == STRIDE * LOOKS else topics & ~only_at_last
        if topic_of(count) & wanted and case.weights[count] > most:
            found, most = count, case.weights[count]
    return found
