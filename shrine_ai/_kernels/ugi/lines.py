"""Reading a line as it was typed, since an option's value keeps its case and its blanks."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.text.characters import character_at, is_blank, is_invisible
from shrine_ai._kernels.text.reading import word_among
from shrine_ai._kernels.text.text import Text, byte_at
from shrine_ai._kernels.ugi.declarations import MOST_LINE_BYTES

COMMANDS = "ugi isready setoption uginewgame position go query d help stop quit"
UGI, ISREADY, SETOPTION, UGINEWGAME, POSITION, GO, QUERY, DRAWING, HELP, STOP, QUIT = range(11)

_NEWLINE = ord("\n")


@compact
def command_of(line: Text) -> int:
    """Its first word's index in COMMANDS, or -1. Reading goes on from there."""
    line.end = 0
    next_typed_word(line)
    return word_among(line, COMMANDS)


@compact
def is_too_long(line: Text) -> bool:
    return bool(line.size - (byte_at(line, line.size - 1) == _NEWLINE) > MOST_LINE_BYTES)


@compact
def next_typed_word(line: Text) -> bool:
    """`next_word` in a text that has not been tidied."""
    line.start = line.at = _skip(line, line.end, True)
    line.end = _skip(line, line.start, False)
    return bool(line.start < line.end)


@compact
def _skip(line: Text, at: int, blanks: bool) -> int:
    size = min(line.size, line.room)
    while at < size:
        point, after = character_at(line, at, size)
        if (is_blank(point) or is_invisible(point)) != blanks:
            break
        at = after
    return at
