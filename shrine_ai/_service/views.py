"""Who may see what. An answer is worked out from what these give, and from nothing else."""

from shrine_ai import Game, GameRecord, Rules
from shrine_ai._base.errors import ForbiddenError, RequestError, TurnError
from shrine_ai._service import memory
from shrine_ai._service.recent_games import RecentGames, check_length
from shrine_ai._service.requests import DecisionRequest, ReviewRequest, StateRequest


class Views:
    def __init__(self) -> None:
        self._games = RecentGames()

    def seen(self, request: StateRequest | DecisionRequest) -> Game:
        """The game as the request's `player` sees it."""
        memory.check_room()
        with self._games.borrowed(request.position, Rules.from_options(request.rules)) as game:
            if request.player is not None:
                return game.view(request.player)
            if game.is_dealt:
                raise RequestError("`player` is missing: a dealt game is seen by one player")
            return game.copy()

    def to_decide(self, request: DecisionRequest) -> Game:
        """The same, if the decision is that player's. So a late hint shows no hand."""
        view = self.seen(request)
        if view.mover is None or request.player not in (None, view.mover):
            whose = f"player {request.player}'s" if request.player else "a player's"
            raise TurnError(f"it is not {whose} decision: {view.awaited}")
        return view


def to_review(request: ReviewRequest) -> Game | GameRecord:
    memory.check_room()
    if request.record is not None and request.position is None and not request.rules:
        record = GameRecord.from_json(request.record)
        check_length(record.position)
        return record
    if request.position is None or request.record is not None:
        raise RequestError("review takes either a `record`, or a `position` with its `rules`")
    check_length(request.position)
    game = Game.from_position(request.position, Rules.from_options(request.rules or {}))
    if game.is_dealt and not game.result:
        raise ForbiddenError(
            "a review shows both hands, and this game is not over;"
            " if it has ended in another way, send its `record`"
        )
    return game
