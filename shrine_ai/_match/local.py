"""Jobs on this machine: a process for each, with its own referee and engines."""

import contextlib
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Pipe, wait
from typing import Any, TypeAlias

from shrine_ai._base.errors import ShrineError
from shrine_ai._base.own_program import can_fork, start_job
from shrine_ai._base.system_limits import cause_of
from shrine_ai._game.records import GameRecord
from shrine_ai._match.errors import MatchError
from shrine_ai._match.plan import Plan, Settings
from shrine_ai._match.pool import Pool
from shrine_ai._match.referee import Audition, Conditions, Referee, warm_up
from shrine_ai._match.signals import exit_on_termination
from shrine_ai._match.traffic import Log, Traffic

Connection: TypeAlias = Any  # its class differs on Windows

# One wait takes at most 63 pipes on Windows.
MAX_LOCAL_JOBS = 60 if sys.platform == "win32" else 1024

_LOG_INTERVAL = 0.1  # seconds for which a job gathers lines


class LocalVenue:
    """Where a match is played: it auditions the engines, then opens a pool."""

    def __init__(self, conditions: Conditions, jobs: int, log: Log | None) -> None:
        self._conditions, self._jobs, self._log = conditions, jobs, log

    def audition(self, plan: Plan) -> list[Audition]:
        traffic = Traffic()
        try:
            with Referee(plan, self._conditions, traffic.add if self._log else None) as referee:
                return referee.audition()
        finally:
            if self._log:
                self._log(traffic.take())

    @contextlib.contextmanager
    def pool(self, plan: Plan, games: int, settings: Callable[[int], Settings]) -> Iterator[Pool]:
        warm_up(plan)
        pool = LocalPool(plan, settings, self._log)
        try:
            try:
                pool.start(min(self._jobs, games), self._conditions)
            except OSError as error:
                raise MatchError(f"cannot start {self._jobs} jobs: {cause_of(error)}") from None
            yield pool
        finally:
            pool.close()


class LocalPool:
    def __init__(self, plan: Plan, settings: Callable[[int], Settings], log: Log | None) -> None:
        self._plan, self._settings, self._log = plan, settings, log
        self._forks = can_fork()
        self._jobs: list[Any] = []
        self._idle: list[Connection] = []
        self._busy: list[Connection] = []
        # Nothing is sent on the lifeline. It closes when we stop or die, even by SIGKILL.
        self._their_lifeline, self._lifeline = Pipe(duplex=False)

    @property
    def size(self) -> int:
        return len(self._jobs)

    def start(self, jobs: int, conditions: Conditions) -> None:
        plan, logged = self._plan.for_jobs(), self._log is not None
        for _ in range(jobs):
            ours, theirs = Pipe()
            self._idle.append(ours)
            inherited = [self._lifeline, *self._idle] if self._forks else []
            arguments = (theirs, self._their_lifeline, inherited, plan, conditions, logged)
            self._jobs.append(start_job(_work, *arguments, fork=self._forks))
            theirs.close()

    def submit(self, number: int) -> None:
        self._busy.append(self._idle.pop())
        with contextlib.suppress(OSError):  # `collect` reports a dead job
            self._busy[-1].send((number, self._plan.opening(number), self._settings(number)))

    def collect(self) -> GameRecord:
        outcome: GameRecord | ShrineError | None = None
        while outcome is None:
            ready: Connection = wait(self._busy)[0]
            try:
                outcome, traffic = ready.recv()
            except (EOFError, OSError):
                raise MatchError("one of the match's jobs ended unexpectedly") from None
            if self._log:
                self._log(traffic)
            if outcome is None:  # to the back, so that a talkative job keeps no other waiting
                self._busy.remove(ready)
                self._busy.append(ready)
        if isinstance(outcome, ShrineError):
            raise outcome
        self._busy.remove(ready)
        self._idle.append(ready)
        return outcome

    def close(self) -> None:
        """Idle jobs ask their engines to quit; a game under way is cut short."""
        if self._busy:
            self._lifeline.close()
        try:
            if self._log:
                self._log_last_lines(self._log)
            for connection in self._idle + self._busy:
                connection.close()
            for job in self._jobs:
                job.join()
        finally:
            self._lifeline.close()
            self._their_lifeline.close()

    def _log_last_lines(self, log: Log) -> None:
        for connection in self._idle + self._busy:
            with contextlib.suppress(OSError):
                connection.send(None)
        for connection in self._idle + self._busy:
            # Ended by EOFError, or by anything if an interrupt has cut a message in two.
            with contextlib.suppress(Exception):
                while True:
                    log(connection.recv()[1])


def _work(
    orders: Connection,
    lifeline: Connection,
    inherited: list[Connection],
    plan: Plan,
    conditions: Conditions,
    logged: bool,
) -> None:
    # Ctrl-C is the parent's to handle. SIG_IGN would be handed down to the engines.
    signal.signal(signal.SIGINT, lambda *_: None)
    for connection in inherited:
        connection.close()
    traffic, sending = Traffic(), threading.Lock()
    referee = Referee(plan, conditions, traffic.add if logged else None)

    def send(outcome: GameRecord | ShrineError | None = None) -> None:
        with sending, contextlib.suppress(OSError):
            if (lines := traffic.take()) or outcome:
                orders.send((outcome, lines))

    def keep_log_current() -> None:
        while True:
            time.sleep(_LOG_INTERVAL)
            send()

    threading.Thread(target=_abort_when_cut, args=(lifeline, referee), daemon=True).start()
    if logged:
        threading.Thread(target=keep_log_current, daemon=True).start()
    with referee, exit_on_termination(), contextlib.suppress(EOFError, ConnectionError):
        while order := orders.recv():
            try:
                send(referee.play(*order))
            except ShrineError as error:
                send(error)
            except OSError as error:
                send(MatchError(f"a job cannot go on: {cause_of(error)}"))
    send()


def _abort_when_cut(lifeline: Connection, referee: Referee) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    referee.abort()
