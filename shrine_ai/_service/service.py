"""The service: each line is answered at once, or becomes a job that answers when it ends."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from shrine_ai import Engine, Game, Rules
from shrine_ai._service import answers, requests
from shrine_ai._service.outbox import Outbox, Reply, refusal
from shrine_ai._service.recent_games import RecentGames
from shrine_ai._service.scheduler import Scheduler
from shrine_ai._service.searches import odds_job, review_job, search_job


class Service:
    def __init__(
        self,
        write: Callable[[str], None],
        *,
        threads: int,
        queue: int,
        hash_mb: int,
        eval_file: str | os.PathLike[str] | None = None,
    ) -> None:
        self._engine = Engine(hash_mb=hash_mb, eval_file=eval_file)
        nets: Any = self._engine._loaded_nets  # whatever becomes of their file
        self._new_engine = partial(Engine, hash_mb=hash_mb, eval_file=nets)
        self._games = RecentGames()
        self._outbox = Outbox(write)
        self._scheduler = Scheduler(threads, queue, self._outbox.send)

    def warm_up(self) -> None:
        """Compiles or loads all that a request can need, so that none holds the others up."""
        self._engine.warm_up()
        self._engine.odds(Game.from_position("startpos moves draw pass draw"), "hand")

    def run(self, lines: Iterable[tuple[str, bool]]) -> None:
        """Takes each line with whether it is too long. Returns once every reply is written."""
        for line, too_long in lines:
            if too_long or line.strip("\ufeff \t\r\n"):
                self._receive(line, too_long)
        self._scheduler.close()
        self._outbox.flush()

    def _receive(self, line: str, too_long: bool) -> None:
        id_ = None
        try:
            fields = requests.read_fields(line, too_long)
            id_ = fields["id"]
            self._scheduler.check_unused(id_)
            reply = self._answer(id_, requests.read_request(fields))
        except Exception as error:
            id_, reply = requests.leading_id(line) if id_ is None else id_, refusal(error)
        if reply is not None:
            self._outbox.send({"id": id_} | reply)

    def _answer(self, id_: requests.Id, request: object) -> Reply | None:
        match request:
            case requests.StateRequest():
                return answers.state(request, self._game(request))
            case requests.WhyRequest():
                return answers.why(request, self._game(request))
            case requests.CancelRequest():
                return {"found": self._scheduler.cancel(request.target)}
            case requests.SearchRequest():
                self._scheduler.check_room()
                self._scheduler.add(search_job(id_, request, self._game(request), self._new_engine))
            case requests.OddsRequest():
                self._scheduler.check_room()
                self._scheduler.add(odds_job(id_, request, self._game(request), self._engine))
            case requests.ReviewRequest():
                self._scheduler.check_room()
                self._scheduler.add(review_job(id_, request, self._new_engine))
        return None

    def _game(self, request: requests.GameRequest) -> Game:
        return self._games.get(request.position, Rules.from_options(request.rules or {}))
