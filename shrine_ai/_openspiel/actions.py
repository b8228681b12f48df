"""Action ids: a fixed number for every move that some table, under some rules, can allow.

The list may hold moves that none allows. Its order never changes, since users store the ids.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from shrine_ai._game.cards import as_group
from shrine_ai._seam import playing
from shrine_ai._seam.playing import JACK, KINDS, RANKS, Cards, Move, encode, one, value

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
    for kind in (playing.DRAW, playing.TAKE, playing.PASS, playing.ALLOW, playing.STEAL):
        yield encode(kind, 0, 0)
    yield playing.WHOLE_HAND  # listing every hand would need too many ids
    yield from (encode(playing.BLOCK, rank, 0) for rank in range(JACK + 1))
    yield from (encode(playing.DISCARD, 0, one(card)) for card in range(KINDS))
    for kind in (playing.ATTACK, playing.HEAL):
        yield from (encode(kind, 0, cards) for cards in _sums(_HIGHEST_TOTAL) + _of_a_rank(2))
    yield from (encode(playing.TRIPLET, 0, cards) for cards in _of_a_rank(3))
    yield from (encode(playing.QUAD, 0, cards) for cards in _of_a_rank(4))

    targets = range(playing.SHRINE + 1)
    for card in range(2 * JACK + 2):
        for cost in range(card & 1, KINDS, 2):
            cards = one(card) + one(cost)
            yield encode(playing.TOKEN, card, cards)
            if value(card) == 1:
                yield encode(playing.PARRY, 0, cards)
                yield from (encode(playing.DAGGER, target, cards) for target in targets)
    for three in combinations_with_replacement(range(KINDS), 3):
        if len(set(three)) > 1:
            yield encode(playing.FIZZLE, 0, as_group(three))

    extras = [0, *_sums(_HIGHEST_TOTAL - 1)]
    for run in range(8 * RANKS):
        cards = playing.run_cards(run)
        yield encode(playing.RISE_HEAL, 0, cards)
        yield encode(playing.RISE_TOKEN, 0, cards)
        yield from (encode(playing.RISE_DAGGER, target, cards) for target in targets)
        base, twins = encode(playing.RISE_ATTACK, run, cards), cards << 1
        yield from (base + extra for extra in extras if not extra & twins)  # no third copy


MOVES = tuple(dict.fromkeys(_every_move()))
ACTION_OF = {move: action for action, move in enumerate(MOVES)}
