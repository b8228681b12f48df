"""The routes of the game against the engine."""

from typing import Annotated, Literal

from flask import Blueprint, abort, request
from msgspec import Meta, Struct

from shrine_ai import Game, Rules
from shrine_ai._game.json_fields import OptionalObject, Text
from shrine_ai._gui.autoplay import Autoplay
from shrine_ai._gui.host import level_of
from shrine_ai._gui.opponent import LEVELS, MOST_PACE
from shrine_ai._gui.session import told_until
from shrine_ai._gui.web.page_state import Json, hint_json, page_state
from shrine_ai._gui.web.requests import Level, adviser, body, host, number, uploaded_game
from shrine_ai._review.analysis import HINT_MOVETIME

api = Blueprint("game", __name__, url_prefix="/api/game")

_Switch = Annotated[bool, "true or false"]


class _Change(Struct, kw_only=True):
    revision: Text
    auto_draw: _Switch = False
    auto_allow: _Switch = False

    def autoplay(self) -> Autoplay:
        return Autoplay(adviser(), self.auto_draw, self.auto_allow)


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
    return page_state(host())


@api.post("/move")
def move() -> Json:
    asked = body(_Move)
    with host().lock:
        with host().changing(asked.revision) as session:
            known = len(session.steps)
            session.play(asked.move, "you", asked.autoplay())
        return page_state(host(), known)


@api.post("/advance")
def advance() -> Json:
    asked = body(_Advance)
    return page_state(host(), host().advance(asked.revision, asked.beat, asked.autoplay()))


@api.post("/undo")
def undo() -> Json:
    with host().changing(body(_Change).revision) as session:
        session.undo()
    return game()


@api.post("/resign")
def resign() -> Json:
    with host().changing(body(_Change).revision) as session:
        session.resign()
    return game()


@api.post("/resignation")
def answer_resignation() -> Json:
    asked = body(_Answer)
    with host().changing(asked.revision) as session:
        session.answer_resignation(asked.accept)
    return game()


@api.post("/new")
def new_game() -> Json:
    asked = body(_NewGame)
    host().new_game(Rules.from_options(asked.rules or {}), asked.seat, asked.level)
    return game()


@api.post("/resume")
def resume() -> Json:
    host().resume(body(_Resume).id)
    return game()


@api.post("/load")
def load() -> Json:
    host().load(uploaded_game())
    return game()


@api.post("/take-over")
def take_over() -> Json:
    record = uploaded_game()
    origin = told_until(record.game(), number("item", 0, least=0))
    if origin.mover is None:
        abort(400, "nobody is to move at that `item`")
    if (seat := number("seat", origin.mover, least=1)) > 2:
        abort(400, "`seat` must be 1 or 2")
    if (level := number("level", level_of(record.players[2 - seat]), least=1)) not in LEVELS:
        abort(400, f"`level` must be from {LEVELS[0]} to {LEVELS[-1]}")
    host().take_over(origin, seat, level)
    return game()


@api.get("/why")
def why() -> Json:
    reasons = host().session.words.why_not(_own_view(), request.args.get("cards", ""))
    return {"reasons": list(map(str, reasons))}


@api.get("/hint")
def hint() -> Json:
    view = _own_view()
    return hint_json(view, adviser().search(view, movetime=HINT_MOVETIME))


@api.get("/odds")
def odds() -> Json:
    view = _own_view()
    return {zone: adviser().odds(view, zone) for zone in ("hand", "deck", "buried")}


def _own_view() -> Game:
    with host().at(request.args.get("revision", "")) as session:
        session.require("you")
        return session.view.copy()
