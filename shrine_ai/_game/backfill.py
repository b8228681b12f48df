"""A past for a sampled game: cards for a view's `?`s that lead to the sampled table.

Each unseen card that a hand has since shown, or holds now, was dealt or drawn after it last entered
the deck and before it showed. Filling the `?`s in order, the most urgent card first, meets all of
those windows if any way does.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from shrine_ai._base.errors import IllegalMoveError
from shrine_ai._game.blocks import items_in, view_of
from shrine_ai._game.cards import CARD_NAMES, cards_in
from shrine_ai._game.events import Event
from shrine_ai._game.items import OUTCOMES, Codes
from shrine_ai._seam import playing
from shrine_ai._seam.memory import Block
from shrine_ai._seam.playing import ALL_SEEING, JOKER, KINDS, NO_CARD, UNSEEN, Card, Rank, State
from shrine_ai._seam.texts import ask_json

# Times are indexes of items. Within an item, a shuffle comes last.
_SET_UP, _DEAL, _NOW = -2, -1, math.inf
_HANDS = ("hand1", "hand2")


class Sample:
    """A view whose unseen cards a seed places. All the copies of the sampled game share it."""

    def __init__(self, view: Block, seed: int) -> None:
        self.view = view
        self.start = view.copy(8 * playing.MOST_ITEMS_A_MOVE)
        self.start.record["seed"] = list(seed.to_bytes(playing.SEED_BYTES))
        playing.take_over(self.start)

    def deal(self) -> Block:
        return self.start.copy()

    def fill(self, game: Block) -> None:
        """Writes the past into a game that began as this sample."""
        if past := self._past:
            game.record["history"]["fields"] = past.record["history"]["fields"]
            items_in(game)[: len(items_in(past))] = items_in(past)

    @cached_property  # it is slow, and most samples are never asked
    def _past(self) -> Block | None:
        """None if it finds none, as when a belief has been widened beyond what can be."""
        past = self.start.copy()
        items, failed_searches, told = items_in(past), {}, None
        for index in (items == OUTCOMES[NO_CARD].code).nonzero()[0].tolist():
            told = view_of(past, ALL_SEEING, index, told)
            failed_searches[index] = int(told.record["knowledge"]["view"]["sought"])
        events = [Event(**it) for it in ask_json(playing.put_events, past, ALL_SEEING, 0)]
        fields, world = past.record["history"]["fields"], past.record["deal"]["world"]
        if not _fill_gaps(fields, items, events, failed_searches, world):
            return None
        try:
            return view_of(past, ALL_SEEING, len(items))
        except IllegalMoveError:
            return None


def _fill_gaps(
    fields: Any,
    items: Codes,
    events: Iterable[Event],
    failed_searches: Mapping[int, Rank],
    world: State,
) -> bool:
    """Changes the fields and the items. Returns whether every gap was filled."""
    zones = [cards[:size] for cards, size in zip(fields["cards"], fields["sizes"], strict=True)]
    hands: dict[str, list[Card]] = {name: zones[seat].tolist() for seat, name in enumerate(_HANDS)}
    known = {name: Counter(hand) for name, hand in hands.items()}
    gaps = [(_DEAL, name) for name in _HANDS for _ in range(known[name].pop(UNSEEN, 0))]
    seen = Counter(card for zone in zones for card in zone.tolist())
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
            return False
    windows = defaultdict(list)
    for shown_at, name, card in shown:
        entered = entries[card].pop(0)
        missed = [it for it, rank in failed_searches.items() if rank == card >> 1 and it > entered]
        windows[name].append((min([shown_at, *missed]), entered, card))
    for time, name in gaps:
        window = min((it for it in windows[name] if it[1] < time), default=None)
        if window is None or window[0] <= time:
            return False
        windows[name].remove(window)
        if time == _DEAL:
            hands[name][hands[name].index(UNSEEN)] = window[2]
        else:
            items[time] = OUTCOMES[window[2]].code
    for seat, name in enumerate(_HANDS):
        zones[seat][:] = sorted(hands[name])
    return True
