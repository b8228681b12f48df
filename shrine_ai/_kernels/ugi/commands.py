"""Carrying out the commands whose turn has come. `out` gets whole lines, for the host to print."""

from typing import Any

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.engine.options import ENGINE_OPTIONS
from shrine_ai._kernels.game.notation import tidy
from shrine_ai._kernels.game.templates import (
    BAD_NOTATION,
    BAD_POSITION,
    REFUSED,
    TOO_LARGE,
    refuse,
    refuse_word,
    write,
)
from shrine_ai._kernels.text.reading import next_word
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_span
from shrine_ai._kernels.ugi.declarations import (
    AUTHOR,
    ERROR,
    HELP_TEXT,
    LAST_WORDS,
    MOST_LINE_BYTES,
    RULES_AS_OPTIONS,
    handshake,
)
from shrine_ai._kernels.ugi.go import read_go
from shrine_ai._kernels.ugi.inbox import start_searching, was_answered
from shrine_ai._kernels.ugi.lines import (
    COMMANDS,
    GO,
    HELP,
    ISREADY,
    POSITION,
    SETOPTION,
    UGI,
    UGINEWGAME,
    command_of,
    is_too_long,
)
from shrine_ai._kernels.ugi.position import set_position
from shrine_ai._kernels.ugi.setoption import set_option
from shrine_ai._kernels.ugi.talk import ANSWER, DONE, GREET, READY, SEARCH, Talk

_ENDINGS = tuple(f"\n{LAST_WORDS.get(name, '')}".rstrip() + "\n" for name in COMMANDS.split())
_HOSTS_BOUNDS: Any = 1, "<number>"
_OPTIONS = ENGINE_OPTIONS | {
    name: ENGINE_OPTIONS[name]._replace(bounds=_HOSTS_BOUNDS) for name in ("threads", "hash_mb")
}
_HANDSHAKE = handshake("@", AUTHOR, [*RULES_AS_OPTIONS, *_OPTIONS.values()])
_BEFORE_NAME, _AFTER_NAME = _HANDSHAKE.split("@")


@compact
def obey(out: Text, talk: Talk, line: Text) -> int:
    """For each line that was QUEUED, and never during a search. Returns what is left to do."""
    talk.obeyed += 1
    talk.command = command_of(line)
    copy_record(talk.earlier, talk.orders.settings)
    if talk.command == ISREADY and was_answered(talk):
        return DONE
    return reported(out, talk, _carry_out(out, talk, line))


@compact
def greet(out: Text, talk: Talk, name: Text) -> None:
    put(out, _BEFORE_NAME)
    put_span(out, name, 0, min(name.size, name.room))
    write(out, _AFTER_NAME, talk.most.threads, talk.most.hash_mb)
    put(out, "\n")


@compact
def give_up(out: Text, talk: Talk, reason: Text) -> None:
    """Ends a command that the host cannot finish. An option keeps its old value."""
    _put_error(out, talk, reason, 0)


@compact
def reported(out: Text, talk: Talk, status: int) -> int:
    """The status; but a refusal is put into the protocol's words, and is then DONE."""
    if status != REFUSED:
        return status
    words = talk.words
    words.size = words.end = 0
    put_span(words, out, 0, out.size)
    next_word(words)  # its code
    _put_error(out, talk, words, words.end + 1)
    return DONE


@compact
def _put_error(out: Text, talk: Talk, reason: Text, start: int) -> None:
    out.size = talk.is_searching = 0
    copy_record(talk.orders.settings, talk.earlier)
    put(out, ERROR)
    put_span(out, reason, start, min(reason.size, reason.room))
    put(out, _ENDINGS[max(talk.command, UGI)])


@compact
def _carry_out(out: Text, talk: Talk, line: Text) -> int:
    command, words = talk.command, talk.words
    if command == POSITION or command == UGINEWGAME:
        talk.has_position = 0
    if is_too_long(line):
        return refuse(out, TOO_LARGE, "the line is longer than <number> bytes", MOST_LINE_BYTES)
    if command < 0:
        return refuse_word(out, line, BAD_NOTATION, "unknown command <word>; `help` lists them")
    if command == SETOPTION:
        return set_option(out, talk, line)
    if command == UGI or command == UGINEWGAME:
        return GREET if command == UGI else DONE
    if command == ISREADY or command == HELP:
        put(out, "readyok" if command == ISREADY else HELP_TEXT)
        put(out, "\n")
        return READY if command == ISREADY else DONE

    words.size = 0
    put_span(words, line, line.end, min(line.size, line.room))
    tidy(out, words)
    if command == POSITION:
        return set_position(out, talk)
    if not talk.has_position:
        return refuse(out, BAD_POSITION, "there is no position; send `position` first")
    if command != GO:
        return ANSWER
    if read_go(out, talk) == REFUSED:
        return REFUSED
    start_searching(out, talk)
    return SEARCH
