"""Small facts for hosts in other languages."""

from shrine_ai._kernels.core import (
    items,
    moves,
    state,
)
from shrine_ai._seam.loading.entry import entry

encode = entry(moves.encode, int, int, int)
kind_of = entry(moves.kind_of, int)
argument_of = entry(moves.argument_of, int)
cards_of = entry(moves.cards_of, int)
cost_of = entry(moves.cost_of, int)
is_dagger = entry(moves.is_dagger, int)
is_chance = entry(items.is_chance, int)
is_triad = entry(state.is_triad, int)
shrine_limit = entry(state.shrine_limit, int)
