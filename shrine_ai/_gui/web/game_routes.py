"""The routes of the game against the engine."""

from contextlib import AbstractContextManager
from dataclasses import asdict
from typing import Annotated, Literal

from flask import Blueprint, abort, request
from msgspec import Meta, Struct

from shrine_ai import Game, Rules, Words, compare_moves
from shrine_ai._explain.state_document import Json
from shrine_ai._game.json_fields import OptionalObject, OptionalText, Text
from shrine_ai._gui import hints
from shrine_ai._gui.autoplay import Autoplay
from shrine_ai._gui.host import level_of
from shrine_ai._gui.opponent import LEVELS, MOST_PACE
from shrine_ai._gui.sitting import Sitting
from shrine_ai._gui.web.page_state import page_state
from shrine_ai._gui.web.requests import Level, adviser, body, host, number, uploaded_game

api = Blueprint("game", __name__, url_prefix="/api/game")

_Switch = Annotated[bool, "true or false"]


class _Change(Struct, kw_only=True):
    revision: Text
    id: OptionalText = None
    auto_draw: _Switch = False
    auto_allow: _Switch = False

    def autoplay(self) -> Autoplay:
        return Autoplay(adviser(), self.auto_draw, self.auto_allow)

    def changing(self) -> AbstractContextManager[Sitting]:
        return host().changing(self.revision, self.id)


class _Move(_Change, kw_only=True):
    move: Text


class _Advance(_Change, kw_only=True):
    beat: Annotated[
        Annotated[int, Meta(ge=0, le=2 * MOST_PACE)] | None, f"from 0 to {2 * MOST_PACE}"
    ] = None


class _Answer(_Change, kw_only=True):
    accept: _Switch


class _NewGame(Struct):
    seat: Annotated[Literal[1, 2], "1 or 2"] = 1
    level: Level = LEVELS[-1]
    rules: OptionalObject = None


class _Resume(Struct):
    id: Text


@api.get("")
def game() -> Json:
    return page_state(host(), host().find(request.args.get("id")))


@api.post("/move")
def move() -> Json:
    asked = body(_Move)
    with host().lock:
        with asked.changing() as sitting:
            known = len(sitting.session.steps)
            sitting.session.play(asked.move, "you", asked.autoplay())
        return page_state(host(), sitting, known)


@api.post("/advance")
def advance() -> Json:
    asked = body(_Advance)
    sitting, known = host().advance(asked.revision, asked.beat, asked.autoplay(), asked.id)
    return page_state(host(), sitting, known)


@api.post("/undo")
def undo() -> Json:
    with body(_Change).changing() as sitting:
        sitting.session.undo()
    return page_state(host(), sitting)


@api.post("/resign")
def resign() -> Json:
    with body(_Change).changing() as sitting:
        sitting.session.resign()
    return page_state(host(), sitting)


@api.post("/resignation")
def answer_resignation() -> Json:
    asked = body(_Answer)
    with asked.changing() as sitting:
        sitting.session.answer_resignation(asked.accept)
    return page_state(host(), sitting)


@api.post("/new")
def new_game() -> Json:
    asked = body(_NewGame)
    rules = Rules.from_options(asked.rules or {})
    return page_state(host(), host().new_game(rules, asked.seat, asked.level))


@api.post("/resume")
def resume() -> Json:
    sitting = host().resume(body(_Resume).id)
    sitting.mark_as_last()
    return page_state(host(), sitting)


@api.post("/load")
def load() -> Json:
    return page_state(host(), host().load(uploaded_game()))


@api.post("/take-over")
def take_over() -> Json:
    record, item = uploaded_game(), number("item", 0, least=0)
    whole = record.game()
    if item > whole.item_count or (origin := whole.until(item)).mover is None:
        abort(400, "nobody is to move at that `item`")
    if (seat := number("seat", origin.mover, least=1)) > 2:
        abort(400, "`seat` must be 1 or 2")
    if (level := number("level", level_of(record.players[2 - seat]), least=1)) not in LEVELS:
        abort(400, f"`level` must be from {LEVELS[0]} to {LEVELS[-1]}")
    return page_state(host(), host().take_over(record, item, seat, level))


@api.get("/why")
def why() -> Json:
    view, words = _decision()
    reasons = words.why_not(view, request.args.get("cards", ""))
    return {"reasons": list(map(str, reasons))}


@api.get("/hint")
def hint() -> Json:
    view, _ = _decision()
    lines = hints.hint(view, adviser())
    warnings = hints.warnings(view, lines)
    return {
        "moves": [
            asdict(it) | {"blunder": it.move in warnings, "warning": warnings.get(it.move)}
            for it in lines
        ]
    }


@api.get("/compare")
def compare() -> Json:
    view, words = _decision()
    move, better = request.args.get("move", ""), request.args.get("better", "")
    found = compare_moves(view, move, better, words=words)
    return {"reasons": [each.to_json() for each in found.reasons]}


@api.get("/odds")
def odds() -> Json:
    view, _ = _decision()
    return {zone: adviser().odds(view, zone) for zone in ("hand", "deck", "buried")}


def _decision() -> tuple[Game, Words]:
    """The person's view, provided that they are to move in it."""
    with host().at(request.args.get("revision", ""), request.args.get("id")) as sitting:
        sitting.session.require("you")
        return sitting.session.view.copy(), sitting.session.words
