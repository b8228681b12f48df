"""The order of commands. Most wait their turn; `stop`, `quit` and `isready` reach a search.

The host keeps the lines that wait, and the talk only counts them.
"""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.engine.memory import Engine
from shrine_ai._kernels.engine.orders import is_endless
from shrine_ai._kernels.engine.searches import stop_search
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put
from shrine_ai._kernels.ugi.lines import ISREADY, QUIT, STOP, command_of, is_too_long
from shrine_ai._kernels.ugi.talk import Talk

# What becomes of a line that is heard. After the LAST, the host reads no more.
PASSED, QUEUED, LAST = range(3)


@compact
def hear(out: Text, talk: Talk, line: Text) -> int:
    """For each line as it arrives, also during a search."""
    command = command_of(line)
    if command == STOP or command == QUIT:
        talk.stopped = talk.queued
        return LAST if command == QUIT else PASSED
    if line.start == line.end and not is_too_long(line):
        return PASSED
    if command == ISREADY and talk.is_searching:
        put(out, "readyok\n")
        return PASSED
    talk.queued += 1
    if command == ISREADY:
        talk.unanswered += 1
    else:
        talk.last_command = talk.queued
    return QUEUED


@compact
def hang_up(talk: Talk) -> None:
    """At the end of input, which lets a search with a limit finish."""
    talk.last_command = talk.queued + 1


@compact
def heed(talk: Talk, engine: Engine) -> bool:
    """Stops the search under way if a later line has ended it, and says whether one has."""
    is_overtaken = is_endless(talk.orders.limits) and talk.last_command > talk.obeyed
    if not (talk.is_searching and (talk.stopped >= talk.obeyed or is_overtaken)):
        return False
    stop_search(engine)
    return True


@compact
def start_searching(out: Text, talk: Talk) -> None:
    """From now on `isready` is answered at once, even one that is waiting already."""
    talk.is_searching = 1
    while talk.unanswered:
        put(out, "readyok\n")
        talk.unanswered, talk.answered = talk.unanswered - 1, talk.answered + 1


@compact
def was_answered(talk: Talk) -> bool:
    """Of the `isready` whose turn has come."""
    if talk.answered:
        talk.answered -= 1
        return True
    talk.unanswered -= 1
    return False
