"""Who may see what. An answer is worked out from what these give, and from nothing else."""

import os
from collections.abc import Sequence
from pathlib import Path

from shrine_ai import Game, GameRecord, Rules, Words
from shrine_ai._base.errors import ForbiddenError, OptionError, RequestError, TurnError
from shrine_ai._explain.languages import BUILT_IN, load_language
from shrine_ai._seam.coaching import NOT_OVER
from shrine_ai._service import memory
from shrine_ai._service.recent_games import RecentGames, check_length
from shrine_ai._service.requests import DecisionRequest, Request, ReviewRequest, StateRequest

_OF_WORDS = ("language", "opponent", "names")


class Views:
    def __init__(self, languages: Sequence[str | os.PathLike[str]] = ()) -> None:
        """The first language is the default. A file goes by its name, without the suffix."""
        self._games = RecentGames()
        names = [Path(source).stem for source in languages]
        if twice := [name for name in names if names.count(name) > 1]:
            raise OptionError(f"two languages are named {twice[0]}")
        self._languages = {Path(it).stem: load_language(it) for it in (*BUILT_IN, *languages)}
        self._default = next(iter(names), BUILT_IN[0])

    def words(self, request: Request, player: int | None) -> Words:
        """By such of `language`, `opponent` and `names` as the request has."""
        name, opponent, names = (getattr(request, key, None) for key in _OF_WORDS)
        if (language := self._languages.get(name or self._default)) is None:
            raise RequestError(f"`language` must be one of {', '.join(self._languages)}")
        return Words(player, opponent, names, language)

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
        raise ForbiddenError(f"{NOT_OVER}; if it has ended in another way, send its `record`")
    return game
