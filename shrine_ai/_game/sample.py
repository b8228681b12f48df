"""The cards of a sampled game: one deal of what a view has not seen, and a seed for the rest."""

from typing import Any

from shrine_ai._belief.knowledge import Knowledge, sample_world
from shrine_ai._core.cards import NO_CARD, pick
from shrine_ai._core.chance import chance_pool, happen, is_private
from shrine_ai._core.dealing import DEAL, PRIVATE, SETUP_STREAM, STREAMS
from shrine_ai._core.rng import RNG, Rng
from shrine_ai._core.state import DRAW_CARD, OVER, State
from shrine_ai._game.dealer import FIRST_WORDS, Dealer, read_seed
from shrine_ai._game.follower import Follower
from shrine_ai._game.items import OUTCOMES, Item
from shrine_ai._jit.decorators import kernel
from shrine_ai._jit.memory import clone_record, new_record


class Sample(Dealer):
    """A dealer who takes over from a view, whose `history` and `drawers` it carries on."""

    def __init__(self, view: Follower, seed: int, history: list[Item], drawers: list[int]) -> None:
        self.seed = read_seed(seed)
        self.fields = view.fields
        self._words = self._hash(FIRST_WORDS)
        self._deal = new_record(DEAL)
        self.state = self._deal["world"]
        rng = new_record(RNG)
        high, low = self._words[SETUP_STREAM : 2 * STREAMS : STREAMS].tolist()
        rng["state"] = (high << 32 | low) - (1 << 63)
        _place_cards(view.knowledge, self.state, rng)

        self.origin = view.fields, history.copy()
        self.has_past = False  # whether the `?`s of that view have been filled in
        while DRAW_CARD <= self.state["phase"] < OVER:
            drawer, card = divmod(_resolve_chance(self.state, rng), PRIVATE)
            history.append(OUTCOMES[card])
            drawers.append(drawer)
        self.first_item = len(history)
        self._first_deal = clone_record(self._deal)


@kernel
def _place_cards(knowledge: Knowledge, world: State, rng: Rng) -> None:
    sample_world(knowledge, world, rng)


@kernel
def _resolve_chance(world: State, rng: Rng) -> Any:
    """Returns the outcome as `play_dealt` writes it."""
    pool = chance_pool(world)
    card = pick(pool, rng) if pool else NO_CARD
    event = card + PRIVATE * (world.mover + 1) * is_private(world.phase, card)
    happen(world, card)
    return event
