"""The routes of reviews."""

import json
from collections.abc import Generator, Iterator

from flask import Blueprint, Response, current_app

from shrine_ai._base.numbers import whole_number
from shrine_ai._coach.makers import full_name
from shrine_ai._coach.review import Review
from shrine_ai._explain.state_document import Json, events_json, table_json
from shrine_ai._game.records import GameRecord
from shrine_ai._gui.findings import Findings
from shrine_ai._gui.rules_in_force import rules_in_force
from shrine_ai._gui.web.requests import findings, uploaded_game

_REVIEWS_KEPT = 8

api = Blueprint("review", __name__, url_prefix="/api")


@api.post("/review")
def review() -> Response:
    config = current_app.config
    messages = _kept_review(uploaded_game(), config["REVIEW_NODES"], config["REVIEWS"], findings())
    return Response((json.dumps(it) + "\n" for it in messages), mimetype="application/jsonl")


def _kept_review(
    found: GameRecord, nodes: int, kept: dict[str, Json], for_practice: Findings
) -> Iterator[Json]:
    """The last few reviews are kept, so that a reload or a step back costs no second search."""
    if not (answer := kept.get(found.to_line())):
        answer = kept[found.to_line()] = yield from _reviewing(found, nodes)
        for old in list(kept)[:-_REVIEWS_KEPT]:
            kept.pop(old, None)
    for_practice.keep_mistakes(found, answer["review"])
    yield answer


def _reviewing(found: GameRecord, nodes: int) -> Generator[Json, None, Json]:
    told = -1
    work = Review(found, nodes, speaks_to_human=True)
    for done in work.run():
        if (percent := int(100 * done)) > told:
            told = percent
            yield {"progress": percent / 100}
    game = work.game
    tables = [table_json(step.tables[0], step.player) for step in work.steps]
    return {
        "review": work.report(),
        "tables": [*tables, table_json(game.table(), game.mover)],
        "seat": work.human or 1,
        "human": work.human,
        "reader": work.reader,
        "items": [*(step.item for step in work.steps), game.item_count],
        "events": events_json(game, 0),
        "views": [
            {"start": game.until(0).view(seat).position(), "items": game.history(seat)}
            for seat in (1, 2)
        ],
        "name": found.name,
        "names": list(map(full_name, found.players)),
        "levels": [whole_number(each.options.get("Level", "")) for each in found.players],
        "setting": rules_in_force(found.rules),
    }
