"""The service. The thread that reads only hands each request on, so no work delays the next.

Searches have their own threads, since they may be on a clock. Comparisons, odds and reviews have
others, and one more answers `state` and `why` in order.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import Any

from shrine_ai import Engine, Game, __version__
from shrine_ai._base.errors import BusyError, RequestError
from shrine_ai._service import answers, jobs, memory, requests
from shrine_ai._service.lanes import Lane
from shrine_ai._service.outbox import Outbox, Reply
from shrine_ai._service.scheduler import Job, Scheduler
from shrine_ai._service.views import Views

MOST_UNANSWERED = 1 << 23  # bytes of `state` and `why` requests
_BYTES_A_REQUEST = 1000  # beside those of its line


class Service:
    def __init__(
        self,
        write: Callable[[str], None],
        *,
        threads: int,
        queue: int,
        hash_mb: int,
        eval_file: str | os.PathLike[str] | None = None,
        languages: Sequence[str | os.PathLike[str]] = (),
    ) -> None:
        self._engine = Engine(hash_mb=hash_mb, eval_file=eval_file)
        self._hash_mb, self._most_jobs = hash_mb, queue
        self._views = Views(languages)
        self._outbox = Outbox(write)
        self._answers = Lane("answers", MOST_UNANSWERED)
        self._searches = Scheduler(threads, "search")
        self._analyses = Scheduler(threads, "analysis")
        self._under_way: dict[requests.Id, tuple[Job, Scheduler]] = {}

    def warm_up(self) -> None:
        """Compiles or loads all that a game needs, so that no search waits for that."""
        self._engine.warm_up()
        self._engine.odds(Game.from_position("startpos moves draw pass draw"), "hand")
        first_state = requests.StateRequest(id=0, position="startpos moves draw", player=1)
        answers.state(first_state, self._views)

    def run(self, lines: Iterable[tuple[bytes, bool]]) -> None:
        """Takes each line with whether it is too long. Returns once every reply is written."""
        for line, too_long in lines:
            if too_long or line.removeprefix(b"\xef\xbb\xbf").strip():
                self._receive(line, too_long)
        last = self._under_way.copy().values()
        for job, scheduler in last:
            if job.infinite:
                scheduler.cancel(job)
        wait([job.reply for job, _ in last])
        for part in self._searches, self._analyses, self._answers, self._outbox:
            part.close()

    def _receive(self, line: bytes, too_long: bool) -> None:
        fields: dict[str, Any] = {}
        try:
            fields = requests.read_fields(line, too_long)
            self._hand_on(requests.read_request(fields), len(line) + _BYTES_A_REQUEST)
        except Exception as error:
            self._outbox.refuse(requests.id_to_repeat(line, fields), error)

    def _hand_on(self, request: requests.Request, size: int) -> None:
        id_, views = request.id, self._views
        if id_ in self._under_way:
            raise RequestError("that id belongs to a request that is under way")
        reply = partial(self._outbox.reply, id_)
        match request:
            case requests.PingRequest():
                reply(lambda: {"version": __version__})
            case requests.CancelRequest():
                reply(lambda: {"found": self._cancel(request.target)})
            case requests.StateRequest():
                self._answers.add(partial(reply, partial(answers.state, request, views)), size)
            case requests.WhyRequest():
                self._answers.add(partial(reply, partial(answers.why, request, views)), size)
            case requests.SearchRequest():
                self._start(id_, jobs.search_job(request, views, self._new_engine), self._searches)
            case requests.CompareRequest():
                self._start(id_, jobs.compare_job(request, views, self._engine.net), self._analyses)
            case requests.OddsRequest():
                self._start(id_, jobs.odds_job(request, views, self._engine), self._analyses)
            case requests.ReviewRequest():
                self._start(id_, jobs.review_job(request, views, self._new_engine), self._analyses)

    def _start(self, id_: requests.Id, job: Job, scheduler: Scheduler) -> None:
        if len(self._under_way) >= self._most_jobs:
            raise BusyError(f"the queue is full: {self._most_jobs} requests are under way")
        memory.check_room()
        job.on_progress = partial(self._outbox.progress, id_)
        job.reply.add_done_callback(partial(self._finish, id_))
        self._under_way[id_] = job, scheduler
        scheduler.add(job)

    def _finish(self, id_: requests.Id, reply: Future[Reply]) -> None:
        del self._under_way[id_]  # first, so that the reply's reader may use the id again
        self._outbox.reply(id_, reply.result)

    def _cancel(self, id_: requests.Id) -> bool:
        if found := self._under_way.get(id_):
            job, scheduler = found
            scheduler.cancel(job)
        return found is not None

    def _new_engine(self, **options: Any) -> Engine:
        memory.check_room_for_tree(self._hash_mb)
        return Engine(hash_mb=self._hash_mb, eval_file=self._engine.net, **options)
