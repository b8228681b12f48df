"""The routes of the first lesson. They keep nothing: the page knows how far the learner is."""

from flask import Blueprint, abort, request
from msgspec import Struct

from shrine_ai import Game
from shrine_ai._explain.steps import table_json
from shrine_ai._game.json_fields import Text
from shrine_ai._gui.lessons import LESSONS, WORDS, Lesson
from shrine_ai._gui.web.page_state import Json, events_json, log_json, offers_json
from shrine_ai._gui.web.requests import body

api = Blueprint("lessons", __name__, url_prefix="/api/lessons")


class _Attempt(Struct):
    move: Text


@api.get("/<int:number>")
def lesson(number: int) -> Json:
    found = _lesson(number)
    game = found.game()
    return _picture(game) | {
        "titles": [each.title for each in LESSONS],
        "teaches": found.teaches,
        "prompt": found.task,
        "moves": offers_json(WORDS, game),
    }


@api.post("/<int:number>/move")
def attempt(number: int) -> Json:
    found = _lesson(number)
    game, text = found.attempt(body(_Attempt).move)
    if game is None:
        return {"right": False, "text": text}
    events = events_json(game, len(found.game().history()))
    return _picture(game) | {"right": True, "text": text, "events": events}


@api.get("/<int:number>/why")
def why(number: int) -> Json:
    reasons = WORDS.why_not(_lesson(number).game(), request.args.get("cards", ""))
    return {"reasons": list(map(str, reasons))}


def _lesson(number: int) -> Lesson:
    if not 1 <= number <= len(LESSONS):
        abort(404, f"the lesson has parts 1 to {len(LESSONS)}")
    return LESSONS[number - 1]


def _picture(game: Game) -> Json:
    table = table_json(game.table(), game.mover)
    return {"seat": 1, "table": table, "log": log_json(WORDS.steps(game))}
