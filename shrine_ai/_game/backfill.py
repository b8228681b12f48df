"""A past for a sampled game: cards for a view's `?`s that lead to the sampled table.

Each unseen card that a hand has since shown, or holds now, was dealt or drawn after it last entered
the deck and before it showed. Filling the `?`s in order, the most urgent card first, meets all of
those windows if any way does.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from shrine_ai._game.cards import CARD_NAMES, cards_in
from shrine_ai._game.events import Event, trace
from shrine_ai._game.fields import Fields
from shrine_ai._game.follower import Follower
from shrine_ai._game.items import OUTCOMES, Codes
from shrine_ai._game.rules import Rules
from shrine_ai._seam.playing import JOKER, KINDS, NO_CARD, UNSEEN, Card, Rank, State

# Times are indexes of items. Within an item, a shuffle comes last.
_SET_UP, _DEAL, _NOW = -2, -1, math.inf
_HANDS = ("hand1", "hand2")


def backfill(
    fields: Fields, items: Codes, rules: Rules, world: State
) -> tuple[Fields, Codes] | None:
    """None if it finds no such past, as when a belief has been widened beyond what can be."""
    opening = fields.opening(rules)
    failed_searches = {
        index: int(trace(opening, items[:index], index)[1]["sought"])
        for index, code in enumerate(items.tolist())
        if code == OUTCOMES[NO_CARD].code
    }
    past = _fill_gaps(fields, items, trace(opening, items)[0], failed_searches, world)
    return past if past and Follower(past[0], rules).play(past[1])[1] == len(items) else None


def _fill_gaps(
    fields: Fields,
    items: Codes,
    events: Iterable[Event],
    failed_searches: Mapping[int, Rank],
    world: State,
) -> tuple[Fields, Codes] | None:
    hands: dict[str, list[Card]] = {name: list(getattr(fields, name)) for name in _HANDS}
    known = {name: Counter(hand) for name, hand in hands.items()}
    gaps = [(_DEAL, name) for name in _HANDS for _ in range(known[name].pop(UNSEEN, 0))]
    seen = Counter(card for zone in fields.zones() for card in zone)
    # For each kind, when its unseen copies entered the deck.
    entries: dict[Card, list[float]] = {it: [_SET_UP] * (2 - seen[it]) for it in range(KINDS)}
    buried: list[Card] = []
    shown: list[tuple[float, str, Card]] = []
    for time, name, source, target in events:
        card = CARD_NAMES.index(name)
        if card == UNSEEN:
            gaps.append((time, target))
        elif card != JOKER:
            if source == target:
                buried.append(card)
            elif source == "deck":
                entries[card].pop()  # the newest, since an older copy fits more gaps
            elif source in known and known[source][card]:
                known[source][card] -= 1
            elif source in known:
                shown.append((time, source, card))
            if target == "deck":
                entries[card].append(time + 0.5)
            elif target in known:
                known[target][card] += 1
    for name, owner in zip(_HANDS, world["players"], strict=True):
        buried += [card for card in cards_in(int(owner["buried"])) if card != JOKER]
        unseen = Counter(cards_in(int(owner["hand"]))) - known[name]
        shown += [(_NOW, name, card) for card in unseen.elements()]

    for card in buried:
        if entries[card].pop(0) != _SET_UP:
            return None
    windows = defaultdict(list)
    for shown_at, name, card in shown:
        entered = entries[card].pop(0)
        missed = [it for it, rank in failed_searches.items() if rank == card >> 1 and it > entered]
        windows[name].append((min([shown_at, *missed]), entered, card))
    filled = items.copy()
    for time, name in gaps:
        window = min((it for it in windows[name] if it[1] < time), default=None)
        if window is None or window[0] <= time:
            return None
        windows[name].remove(window)
        if time == _DEAL:
            hands[name][hands[name].index(UNSEEN)] = window[2]
        else:
            filled[time] = OUTCOMES[window[2]].code
    first, second = (tuple(sorted(hands[name])) for name in _HANDS)
    return replace(fields, hand1=first, hand2=second), filled
