"""The routes of practice and progress. A position here is a player's view."""

import json
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Annotated, Literal

from flask import Blueprint, Response, current_app, request
from msgspec import Struct

from shrine_ai import Game, Move, PositionError, Rules, ShrineError, Words, compare_moves
from shrine_ai._base.errors import error_json
from shrine_ai._explain.state_document import Json, log_json, state_document
from shrine_ai._game.json_fields import OptionalObject, OptionalText, Schema, Text
from shrine_ai._gui.answers import judge_answer
from shrine_ai._gui.practice import Exercise, Practice
from shrine_ai._gui.progress import Progress
from shrine_ai._gui.saved_games import COACH
from shrine_ai._gui.web.guards import MAX_POSITION
from shrine_ai._gui.web.requests import body, findings, host

_ANSWER_SHARE = 30  # an answer is judged with this part of a review's nodes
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
    def conclude(found: Progress, practice: Practice) -> Json:
        waiting = practice.waiting(found.mistakes())
        return found.report() | {"exercises": len(waiting), "returns_in": practice.returns_in()}

    return _after_catching_up(conclude)


@api.post("/practice/next")
def next_exercise() -> Response:
    def choose(found: Progress, practice: Practice) -> Json:
        waiting = practice.waiting(found.mistakes())
        first = {"position": waiting[0].position, "rules": waiting[0].rules} if waiting else None
        return {
            "exercise": first,
            "again": bool(waiting and waiting[0].due),
            "games": len(found.games),
            "left": len(waiting),
            "returns_in": practice.returns_in(),
        }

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
    if move := asked.move and str(Move.parse(asked.move)):
        view.copy().play(move)
    exercise = Exercise(view.position(), view.rules.options())
    mistake = findings().mistake_at(exercise.position, exercise.rules)
    judged = judge_answer(view, move or None, mistake, nodes)
    is_right, warning = bool(move) and judged.is_right, None
    if asked.counts:
        try:
            _practice().note(exercise, is_right, is_own=bool(mistake and mistake["own"]))
        except OSError as error:
            warning = f"This answer cannot be saved: {error.strerror}."
    comparison = None if judged.is_right else compare_moves(view, judged.move, judged.best)
    return {
        "right": is_right,
        "move": judged.move,
        "winrate": round(judged.winrate, 4),
        "best": judged.best,
        "best_text": Words(view.mover).title(view, Move.parse(judged.best)).text,
        "best_winrate": round(judged.best_winrate, 4),
        "comparison": comparison and comparison.to_json(),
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


def _practice() -> Practice:
    return Practice(host().saved_games.folder / COACH / "practice.json")


def _after_catching_up(conclude: Callable[[Progress, Practice], Json]) -> Response:
    """JSON Lines: how far the judging of new games has got, and then the conclusion."""
    found, practice = Progress(host().saved_games, findings()), _practice()

    def messages() -> Iterator[Json]:
        try:
            work = found.run(are_enough=lambda mistakes: bool(practice.waiting(mistakes)))
            yield from ({"progress": done} for done, _ in groupby(round(it, 2) for it in work))
            yield conclude(found, practice)
        except ShrineError as error:
            yield error_json(error)

    return Response((json.dumps(it) + "\n" for it in messages()), mimetype="application/jsonl")
