"""Action ids: a fixed number for every move that some table, under some rules, can allow.

The list may hold moves that none allows. Its order never changes, since users store the ids.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from shrine_ai._core import moves as core
from shrine_ai._core.cards import JACK, KINDS, RANKS, Cards, one, value
from shrine_ai._core.moves import Move, encode
from shrine_ai._game.cards import as_group

_HIGHEST_TOTAL = 14  # a King's value, and one more with a token


def _sums(limit: int) -> list[Cards]:
    """Groups of one colour whose values total at most `limit`."""
    found = []
    for colour in range(2):
        groups = [(0, 0)]
        for card in range(colour, KINDS, 2):
            groups += [
                (cards + copies * one(card), total + copies * value(card))
                for cards, total in groups
                for copies in (1, 2)
                if total + copies * value(card) <= limit
            ]
        found += [cards for cards, _ in groups if cards]
    return found


def _of_a_rank(count: int) -> list[Cards]:
    return [
        (count - red) * one(2 * rank) + red * one(2 * rank + 1)
        for rank in range(RANKS)
        for red in range(max(count - 2, 0), 3)
    ]


def _every_move() -> Iterator[Move]:
    for kind in (core.DRAW, core.TAKE, core.PASS, core.ALLOW, core.STEAL):
        yield encode(kind, 0, 0)
    yield core.WHOLE_HAND  # listing every hand would need too many ids
    yield from (encode(core.BLOCK, rank, 0) for rank in range(JACK + 1))
    yield from (encode(core.DISCARD, 0, one(card)) for card in range(KINDS))
    for kind in (core.ATTACK, core.HEAL):
        yield from (encode(kind, 0, cards) for cards in _sums(_HIGHEST_TOTAL) + _of_a_rank(2))
    yield from (encode(core.TRIPLET, 0, cards) for cards in _of_a_rank(3))
    yield from (encode(core.QUAD, 0, cards) for cards in _of_a_rank(4))

    targets = range(core.SHRINE + 1)
    for card in range(2 * JACK + 2):
        for cost in range(card & 1, KINDS, 2):
            cards = one(card) + one(cost)
            yield encode(core.TOKEN, card, cards)
            if value(card) == 1:
                yield encode(core.PARRY, 0, cards)
                yield from (encode(core.DAGGER, target, cards) for target in targets)
    for three in combinations_with_replacement(range(KINDS), 3):
        if len(set(three)) > 1:
            yield encode(core.FIZZLE, 0, as_group(three))

    extras = [0, *_sums(_HIGHEST_TOTAL - 1)]
    for run in range(8 * RANKS):
        cards = core.run_cards(run)
        yield encode(core.RISE_HEAL, 0, cards)
        yield encode(core.RISE_TOKEN, 0, cards)
        yield from (encode(core.RISE_DAGGER, target, cards) for target in targets)
        base, twins = encode(core.RISE_ATTACK, run, cards), cards << 1
        yield from (base + extra for extra in extras if not extra & twins)  # no third copy


MOVES = tuple(dict.fromkeys(_every_move()))
ACTION_OF = {move: action for action, move in enumerate(MOVES)}
