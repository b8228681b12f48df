"""The requests that need no engine: `state` and `why`."""

from collections import Counter

from shrine_ai import Words
from shrine_ai._explain.state_document import state_document
from shrine_ai._explain.words import read_cards
from shrine_ai._service.outbox import Reply
from shrine_ai._service.requests import StateRequest, WhyRequest
from shrine_ai._service.views import Views


def state(request: StateRequest, views: Views) -> Reply:
    view, words = views.seen(request), Words(request.player, request.opponent, request.names)
    deciding = request.player in (None, view.mover)
    reply = state_document(view, words, deciding=deciding, since=request.since)
    if request.steps:
        reply["steps"] = [step.to_json() for step in words.steps(view, request.since)]
    return reply


def why(request: WhyRequest, views: Views) -> Reply:
    view, cards = views.to_decide(request), read_cards(request.cards)
    words = Words(view.mover, request.opponent)
    return {
        "reasons": [reason.to_json() for reason in words.why_not(view, cards)],
        "moves": [it.to_json() for it in words.offers(view) if Counter(cards) <= Counter(it.cards)],
    }
