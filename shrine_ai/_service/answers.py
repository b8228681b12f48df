"""The requests that need no engine: `state` and `why`."""

import msgspec

from shrine_ai._explain.words import reader_of
from shrine_ai._game.game import block_of, check_since
from shrine_ai._seam import wording
from shrine_ai._seam.texts import ask
from shrine_ai._service.outbox import Reply
from shrine_ai._service.requests import StateRequest, WhyRequest
from shrine_ai._service.views import Views

_as_reply = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode  # whose values stay JSON


def state(request: StateRequest, views: Views) -> Reply:
    reader, view = reader_of(views.words(request, request.player)), block_of(views.seen(request))
    since = check_since(request.since)
    return _as_reply(ask(wording.put_state, reader, view, since, request.steps))


def why(request: WhyRequest, views: Views) -> Reply:
    view, cards = views.to_decide(request), " ".join(request.cards)
    reader = reader_of(views.words(request, view.mover))
    return _as_reply(ask(wording.put_why, reader, block_of(view), cards))
