"""The routes of practice and progress. A position here is a player's view."""

import json
from collections.abc import Callable, Iterator
from typing import Annotated, Literal

from flask import Blueprint, Response, current_app, request
from msgspec import Struct

from shrine_ai import Game, Move, PositionError, Rules, ShrineError, Words, analyse, compare_moves
from shrine_ai._base.errors import error_json
from shrine_ai._coach.grades import LEAST_LOSS
from shrine_ai._coach.judging import judge_move
from shrine_ai._coach.player_review import NODES_A_GAME
from shrine_ai._explain.state_document import Json, log_json, state_document
from shrine_ai._game.json_fields import OptionalObject, OptionalText, Schema, Text
from shrine_ai._gui.practice import Exercise, Practice
from shrine_ai._gui.progress import FOLDER, Progress
from shrine_ai._gui.web.guards import MAX_POSITION
from shrine_ai._gui.web.requests import body, host

_ANSWER_SHARE = 20  # an answer is judged with this part of a review's nodes
_Switch = Annotated[bool, "true or false"]

api = Blueprint("coach", __name__, url_prefix="/api")


class _Position(Struct, kw_only=True):
    position: Text
    rules: OptionalObject = None

    def view(self) -> Game:
        game = Game.from_position(self.position, Rules.from_options(self.rules or {}))
        if not game.mover:
            raise PositionError("nobody is to move in that position")
        return game.view(game.mover)


class _Pick(_Position, kw_only=True):
    cards: Text


class _Answer(_Position, kw_only=True):
    move: OptionalText = None
    counts: _Switch = True


class _Pair(_Position, kw_only=True):
    move: Text
    better: Text
    reader: Annotated[Literal[1, 2] | None, "1 or 2"] = None


@api.post("/progress")
def progress() -> Response:
    practice = _practice()
    return _after_catching_up(
        lambda found: found.report() | {"exercises": len(practice.waiting(found.mistakes()))}
    )


@api.post("/practice/next")
def next_exercise() -> Response:
    practice = _practice()

    def choose(found: Progress) -> Json:
        waiting = practice.waiting(found.mistakes())
        first = {"position": waiting[0].position, "rules": waiting[0].rules} if waiting else None
        again = bool(waiting and waiting[0].due)
        return {"exercise": first, "again": again, "games": len(found.games), "left": len(waiting)}

    return _after_catching_up(choose)


@api.post("/practice/position")
def position() -> Json:
    view = _asked(_Position).view()
    view.legal_moves()  # which refuses a hand that is not known
    words = Words(view.mover)
    return state_document(view, words) | {"log": log_json(words.steps(view))}


@api.post("/practice/why")
def why() -> Json:
    asked = _asked(_Pick)
    view = asked.view()
    return {"reasons": list(map(str, Words(view.mover).why_not(view, asked.cards)))}


@api.post("/practice/answer")
def answer() -> Json:
    asked = _asked(_Answer)
    view, nodes = asked.view(), current_app.config["REVIEW_NODES"] // _ANSWER_SHARE
    move = _best_wrong_move(view, nodes) if asked.move is None else Move.parse(asked.move)
    view.copy().play(move)
    verdict = judge_move(view, move, nodes)
    is_right, warning = asked.move is not None and not verdict.grade, None
    if asked.counts:
        try:
            _practice().note(Exercise(view.position(), view.rules.options()), is_right)
        except OSError as error:
            warning = f"This answer cannot be saved: {error.strerror}."
    best = verdict.rival if verdict.loss > 0 else move
    return {
        "right": is_right,
        "move": str(move),
        "winrate": verdict.winrate,
        "best": str(best),
        "best_text": Words(view.mover).title(view, best).text,
        "best_winrate": verdict.prospect,
        "comparison": verdict.grade and compare_moves(view, move, best).to_json(),
        "warning": warning,
    }


@api.post("/compare")
def compare() -> Json:
    asked = _asked(_Pair)
    view = asked.view()
    return compare_moves(view, asked.move, asked.better, words=Words(asked.reader)).to_json()


def _asked(schema: type[Schema]) -> Schema:
    request.max_content_length = MAX_POSITION
    return body(schema)


def _best_wrong_move(view: Game, nodes: int) -> Move:
    """What the answer is explained against, for one who gave up. The best, if none is wrong."""
    lines = analyse(view, nodes=nodes)
    wrong = (it for it in lines if it.worse and lines[0].winrate - it.winrate >= LEAST_LOSS)
    return Move.parse(next(wrong, lines[0]).move)


def _practice() -> Practice:
    return Practice(host().saved_games.folder / FOLDER / "practice.json")


def _after_catching_up(conclude: Callable[[Progress], Json]) -> Response:
    """JSON Lines: how far the judging of new games has got, and then the conclusion."""
    found = Progress(host().saved_games, min(NODES_A_GAME, current_app.config["REVIEW_NODES"]))

    def messages() -> Iterator[Json]:
        yield from ({"progress": round(done, 3)} for done in found.run())
        try:
            yield conclude(found)
        except ShrineError as error:
            yield error_json(error)

    return Response((json.dumps(it) + "\n" for it in messages()), mimetype="application/jsonl")
