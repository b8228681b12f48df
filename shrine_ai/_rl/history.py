"""A row's game as a `Game`, replayed from its seed and its log."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from shrine_ai._belief.knowledge import card_of, chance_item, is_chance
from shrine_ai._core.cards import nth_card
from shrine_ai._core.dealing import MOST_EVENTS
from shrine_ai._core.play import play
from shrine_ai._core.state import FIRST_HAND, is_decision
from shrine_ai._game.fields import Fields
from shrine_ai._game.follower import Follower
from shrine_ai._game.game import Game
from shrine_ai._game.items import OUTCOMES, Item
from shrine_ai._game.move import Move
from shrine_ai._game.rules import Rules
from shrine_ai._jit.decorators import kernel
from shrine_ai._rl.actions import begin, choose, chosen_move
from shrine_ai._rl.rows import Row, deal, draw_chance, is_chance_due


def game_from_log(row: Row, actions: NDArray[np.int64], rules: Rules) -> Game:
    """Game number `row["game"]`, told with both hands. It is played out on `row`."""
    items = np.empty(MOST_EVENTS * len(actions), np.int64)
    _replay(row, actions[:0], items)
    owners = row["world"]["players"]
    first, second = (
        tuple(nth_card(int(owner["hand"]), index) for index in range(FIRST_HAND))
        for owner in owners
    )
    fields = Fields.dealt(first, second, *(int(owner["shrine"]) & 255 for owner in owners))
    game = Game(Follower(fields, rules), rules)
    game._play_items([_item(code) for code in items[: _replay(row, actions, items)].tolist()])
    return game


def _item(code: int) -> Item:
    return OUTCOMES[card_of(code)] if is_chance(code) else Item(str(Move._from_code(code)), code)


@kernel
def _replay(row: Row, actions: Any, items: Any) -> int:
    """Deals and plays, and returns the number of `items`."""
    deal(row)
    count = 0
    for action in actions:
        if choose(row.draft, action):
            items[count] = chosen_move(row.draft)
            play(row.world, items[count])
            count += 1
            while is_chance_due(row):
                items[count] = chance_item(draw_chance(row))
                count += 1
            if is_decision(row.world):
                begin(row.draft, row.world)
    return count
