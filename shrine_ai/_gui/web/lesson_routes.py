"""The routes of the first lesson. They keep nothing: the page knows how far the learner is."""

from flask import Blueprint, abort, request
from msgspec import Struct

from shrine_ai import Game
from shrine_ai._explain.state_document import Json, log_json, state_document
from shrine_ai._game.json_fields import Text
from shrine_ai._gui.lessons import LESSONS, WORDS, Lesson
from shrine_ai._gui.web.requests import body

api = Blueprint("lessons", __name__, url_prefix="/api/lessons")


class _Attempt(Struct):
    move: Text


@api.get("/<int:number>")
def lesson(number: int) -> Json:
    found = _lesson(number)
    return _state(found.game()) | {
        "titles": [each.title for each in LESSONS],
        "teaches": found.teaches,
        "prompt": found.task,
    }


@api.post("/<int:number>/move")
def attempt(number: int) -> Json:
    found = _lesson(number)
    game, text = found.attempt(body(_Attempt).move)
    if game is None:
        return {"right": False, "text": text}
    return _state(game, since=len(found.game().history())) | {"right": True, "text": text}


@api.get("/<int:number>/why")
def why(number: int) -> Json:
    reasons = WORDS.why_not(_lesson(number).game(), request.args.get("cards", ""))
    return {"reasons": list(map(str, reasons))}


def _lesson(number: int) -> Lesson:
    if not 1 <= number <= len(LESSONS):
        abort(404, f"the lesson has parts 1 to {len(LESSONS)}")
    return LESSONS[number - 1]


def _state(game: Game, since: int | None = None) -> Json:
    state = state_document(game, WORDS, deciding=since is None, since=since)
    return state | {"seat": 1, "log": log_json(WORDS.steps(game))}
