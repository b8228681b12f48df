"""The requests that need no engine: `state` and `why`."""

from shrine_ai._explain.words import tell
from shrine_ai._game.game import check_since
from shrine_ai._seam import wording
from shrine_ai._service.outbox import Reply
from shrine_ai._service.requests import StateRequest, WhyRequest
from shrine_ai._service.views import Views


def state(request: StateRequest, views: Views) -> Reply:
    words, since = views.words(request, request.player), check_since(request.since)
    reply: Reply = tell(wording.put_state, words, views.seen(request), since, request.steps)
    return reply


def why(request: WhyRequest, views: Views) -> Reply:
    view, cards = views.to_decide(request), " ".join(request.cards)
    reply: Reply = tell(wording.put_why, views.words(request, view.mover), view, cards)
    return reply
