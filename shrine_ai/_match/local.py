"""Jobs on this machine: a process for each, with its own referee and engines."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from multiprocessing.connection import wait
from typing import Any, TypeAlias

from shrine_ai._base.errors import ShrineError
from shrine_ai._game.records import GameRecord
from shrine_ai._match.errors import MatchError
from shrine_ai._match.plan import Plan
from shrine_ai._match.pool import Pool
from shrine_ai._match.referee import Conditions, Referee, warm_up
from shrine_ai._match.signals import exit_on_termination
from shrine_ai._match.traffic import open_log

Connection: TypeAlias = Any  # its class differs on Windows

_SAFE_PATH = "PYTHONSAFEPATH"
_FOR_THE_JOB = "for a shrine-ai job"  # any text switches it on


class LocalVenue:
    """Where a match is played: it auditions the engines, then opens a pool."""

    def __init__(self, conditions: Conditions, jobs: int, log: str | None) -> None:
        self._conditions, self._jobs, self._log = conditions, jobs, log

    def audition(self, plan: Plan) -> list[str]:
        with open_log(self._log) as log, Referee(plan, self._conditions, log) as referee:
            return referee.audition()

    @contextlib.contextmanager
    def pool(self, plan: Plan, games: int) -> Iterator[Pool]:
        warm_up()
        pool = LocalPool()
        try:
            pool.start(min(self._jobs, games), plan, self._conditions, self._log)
            yield pool
        finally:
            pool.close()


class LocalPool:
    def __init__(self) -> None:
        # A fork inherits the loaded kernels, but is safe only on Linux and without threads.
        self._forks = sys.platform == "linux" and threading.active_count() == 1
        self._context: Any = multiprocessing.get_context("fork" if self._forks else "spawn")
        self._jobs: list[Any] = []
        self._idle: list[Connection] = []
        self._busy: list[Connection] = []
        # Nothing is sent on the lifeline. It closes when we stop or die, even by SIGKILL.
        self._their_lifeline, self._lifeline = self._context.Pipe(duplex=False)

    @property
    def size(self) -> int:
        return len(self._jobs)

    def start(self, jobs: int, plan: Plan, conditions: Conditions, log: str | None) -> None:
        for _ in range(jobs):
            ours, theirs = self._context.Pipe()
            self._idle.append(ours)
            inherited = [self._lifeline, *self._idle] if self._forks else []
            job = self._context.Process(
                target=_work,
                args=(theirs, self._their_lifeline, inherited, plan, conditions, log),
                daemon=True,
            )
            with _working_folder_ignored():
                job.start()
            self._jobs.append(job)
            theirs.close()

    def submit(self, number: int) -> None:
        self._busy.append(self._idle.pop())
        with contextlib.suppress(OSError):  # `collect` reports a dead job
            self._busy[-1].send(number)

    def collect(self) -> GameRecord:
        ready: Connection = wait(self._busy)[0]
        try:
            outcome: GameRecord | ShrineError = ready.recv()
        except (EOFError, OSError):
            raise MatchError("one of the match's jobs ended unexpectedly") from None
        if isinstance(outcome, ShrineError):
            raise outcome
        self._busy.remove(ready)
        self._idle.append(ready)
        return outcome

    def close(self) -> None:
        """Idle jobs ask their engines to quit; a game under way is cut short."""
        if self._busy:
            self._lifeline.close()
        for connection in self._idle + self._busy:
            connection.close()
        try:
            for job in self._jobs:
                job.join()
        finally:
            self._lifeline.close()
            self._their_lifeline.close()


@contextlib.contextmanager
def _working_folder_ignored() -> Iterator[None]:
    """A spawned Python would import a `random.py` from there, and it takes no flags from us."""
    if not os.environ.get(_SAFE_PATH):
        os.environ[_SAFE_PATH] = _FOR_THE_JOB
    try:
        yield
    finally:
        _restore_environment()


def _restore_environment() -> None:
    """An engine that is a Python script must still find the modules beside it."""
    if os.environ.get(_SAFE_PATH) == _FOR_THE_JOB:
        del os.environ[_SAFE_PATH]


def _work(
    orders: Connection,
    lifeline: Connection,
    inherited: list[Connection],
    plan: Plan,
    conditions: Conditions,
    log_path: str | None,
) -> None:
    # Ctrl-C is the parent's to handle. SIG_IGN would be handed down to the engines.
    signal.signal(signal.SIGINT, lambda *_: None)
    _restore_environment()
    for connection in inherited:
        connection.close()
    with (
        contextlib.suppress(EOFError, ConnectionError),
        open_log(log_path) as log,
        Referee(plan, conditions, log) as referee,
        exit_on_termination(),
    ):
        threading.Thread(target=_abort_when_cut, args=(lifeline, referee), daemon=True).start()
        with contextlib.suppress(EOFError):
            while True:
                try:
                    orders.send(referee.play(orders.recv()))
                except ShrineError as error:
                    orders.send(error)


def _abort_when_cut(lifeline: Connection, referee: Referee) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    referee.abort()
