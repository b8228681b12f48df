"""Events: every movement of a card, from playing items on a watched state."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.core.cards import first, one
from shrine_ai._kernels.core.events import read_note
from shrine_ai._kernels.core.items import Items, card_of, is_chance
from shrine_ai._kernels.core.moves import cards_of
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.restacking import is_restack, restack
from shrine_ai._kernels.core.state import State
from shrine_ai._kernels.core.views import reveal, tell_chance

EVENT = np.dtype([("item", "i4"), ("card", "u1"), ("source", "u1"), ("target", "u1")], align=True)
Events: TypeAlias = Any  # an array of them


@routine
def trace_items(after: State, view: State, items: Items, since: int, events: Events) -> int:
    """Makes `after` the view as legal `items` leave it, and lists the events from item `since` on.

    Returns their number. Those for which `events` has no room are left out.
    """
    copy_record(after, view)
    count = 0
    for index in range(len(items)):
        after.logged = 0
        if is_chance(items[index]):
            tell_chance(after, card_of(items[index]))
        elif is_restack(items[index]):
            restack(after, card_of(items[index]))
        else:
            reveal(after, after.mover, cards_of(items[index]))
            play(after, items[index])
        for place in range(after.logged * (index >= since)):
            cards, source, target = read_note(after.log[place])
            while cards:
                if count < len(events):
                    event = events[count]
                    event.item, event.card = index, first(cards)
                    event.source, event.target = source, target
                count += 1
                cards -= one(first(cards))
    return count
