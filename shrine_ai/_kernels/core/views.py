"""Between worlds and views: setting a table, hiding cards, and following a game from a view."""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.cards import (
    ALL_CARDS,
    FULL_PACK,
    THE_JOKER,
    UNSEEN,
    Card,
    Cards,
    one,
    pick,
    pick_group,
    size,
    without,
)
from shrine_ai._kernels.core.chance import happen
from shrine_ai._kernels.core.rng import Rng
from shrine_ai._kernels.core.state import (
    FIRST_FACE_DOWN,
    FIRST_HAND,
    IN_DECK,
    IN_SHRINE,
    LONG_AGO,
    STEAL_CARD,
    TURN_UP,
    State,
    player,
    unknown_cards,
)
from shrine_ai._kernels.core.turns import finish, start_turn
from shrine_ai._kernels.core.zones import add_to_shrine


@routine
def open_view(view: State) -> None:
    """Starts play from a view whose rules, turn and zones are set, with the rest in `deck`."""
    forget_play(view)
    view.joker = (IN_DECK | IN_SHRINE) if view.rules.balance else 0
    if view.joker:
        view.deck += THE_JOKER
    view.deck_size = size(view.deck)
    for seat in range(2):
        view.deck_size -= unknown_cards(player(view, seat)) + player(view, seat).face_down
    start_turn(view)
    for seat in range(2):
        if not player(view, seat).height:
            finish(view, seat ^ 1)


@inline
def forget_play(view: State) -> None:
    """Any unseen card may be in the deck, and nothing is known of how either player has played."""
    view.stock = FULL_PACK
    for seat in range(2):
        recall = view.recall[seat]
        recall.drawable, recall.spared, recall.sifting = FULL_PACK, UNSEEN, 0
        recall.jack_draws = recall.ace_draws = recall.attack_draws = LONG_AGO


@routine
def deal_at_random(world: State, rng: Rng) -> None:
    """A new game under the rules that `world` holds."""
    world.deck, world.table, world.grave, world.layer_count, world.turn = FULL_PACK, 0, 0, 0, 1
    for seat in range(2):
        own = player(world, seat)
        own.shown = own.field = own.shrine = own.height = 0
        own.hand, own.held = pick_group(world.deck, FIRST_HAND, rng), FIRST_HAND
        top = pick(world.deck - own.hand, rng)
        world.deck -= own.hand + one(top)
        own.face_down = FIRST_FACE_DOWN
        for _ in range(own.face_down):
            add_to_shrine(own, UNSEEN)
        add_to_shrine(own, top)
    open_view(world)
    for seat in range(2):
        own = player(world, seat)
        own.buried = pick_group(world.deck, own.face_down, rng)
        world.deck -= own.buried


@inline
def hide_from(state: State, seat: int) -> None:
    """Turns a world into the view of one player."""
    own, other = player(state, seat), player(state, seat ^ 1)
    state.deck += own.buried + other.buried + other.hand - other.shown
    own.buried = other.buried = 0
    other.hand = other.shown
    state.recall[~seat & 1].drawable = state.stock  # their count holds their draws


@inline
def newly_seen(view: State, seat: int, cards: Cards) -> Cards:
    """Those of a player's `cards` that count against a `?`. Known cards count first."""
    return without(cards & ALL_CARDS, player(view, seat).hand)


@inline
def reveal(view: State, seat: int, cards: Cards) -> None:
    """Makes a view know that a player holds `cards`, which must be possible."""
    news = newly_seen(view, seat, cards)
    view.deck -= news
    player(view, seat).hand += news


@routine
def tell_chance(view: State, card: Card) -> None:
    """`happen` for a view. The outcome must be possible."""
    if view.phase == STEAL_CARD:
        reveal(view, view.mover ^ 1, one(card))
    elif TURN_UP <= view.phase < STEAL_CARD:
        view.deck -= one(card)
        player(view, view.mover).buried += one(card)
    happen(view, card)
