"""One decision outside a batch, and a row's game played again from its log."""

from typing import Any

from shrine_ai._jit.decorators import routine
from shrine_ai._kernels.batch.actions import Draft, begin, choose, chosen_move, write_mask
from shrine_ai._kernels.batch.observation import observe
from shrine_ai._kernels.batch.rows import Row, deal, draw_chance, is_chance_due
from shrine_ai._kernels.core.items import Items, chance_item
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.state import State, is_decision


@routine
def show_decision(observation: Any, mask: Any, state: State, seat: int, draft: Draft) -> None:
    observe(observation, state, seat, draft)
    write_mask(mask, draft)


@routine
def replay_row(row: Row, actions: Any, items: Items) -> int:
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
