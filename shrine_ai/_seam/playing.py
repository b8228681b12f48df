"""Games: dealt and told, and what each player knows of them."""

import numpy as np

from shrine_ai._jit.signatures import Buffer
from shrine_ai._kernels.belief import knowledge, takeover
from shrine_ai._kernels.belief.knowledge import (
    ACCEPTED,
    CARDS_NOT_HELD,
    CHANCE_DUE,
    IMPOSSIBLE_OUTCOME,
    KNOWLEDGE,
    MOVE_DUE,
    VERDICTS,
    Knowledge,
)
from shrine_ai._kernels.core import (
    dealing,
    items,
    movegen,
    setup,
    stepping,
    tracing,
    unseen_moves,
)
from shrine_ai._kernels.core.cards import (
    ACE,
    CARD_NAMES,
    FULL_PACK,
    JACK,
    JOKER,
    KINDS,
    NO_CARD,
    RANK_NAMES,
    RANKS,
    THE_JOKER,
    UNSEEN,
    Card,
    Cards,
    Rank,
    one,
    size,
    value,
    without,
)
from shrine_ai._kernels.core.dealing import DEAL, FIRST_WORDS, MOST_ITEMS_A_MOVE, NEEDS_WORDS
from shrine_ai._kernels.core.events import WATCHED_STATE
from shrine_ai._kernels.core.items import SPECTATOR, card_of, chance_item, is_chance, witnessed
from shrine_ai._kernels.core.movegen import gives_up_hand
from shrine_ai._kernels.core.moves import (
    ALLOW,
    ATTACK,
    BLOCK,
    DAGGER,
    DISCARD,
    DRAW,
    FIZZLE,
    HEAL,
    MOVE_KINDS,
    MOVE_LIST,
    PARRY,
    PASS,
    QUAD,
    RISE_ATTACK,
    RISE_DAGGER,
    RISE_HEAL,
    RISE_TOKEN,
    SHRINE,
    STEAL,
    TAKE,
    TOKEN,
    TRIPLET,
    WHOLE_HAND,
    Move,
    MoveList,
    argument_of,
    cards_of,
    cost_of,
    encode,
    is_dagger,
    kind_of,
    run_cards,
)
from shrine_ai._kernels.core.restacking import is_restack, restack_item
from shrine_ai._kernels.core.rng import RNG, mix, new_rng
from shrine_ai._kernels.core.setup import (
    ACE_WITHOUT_TRIAD,
    BAD_FACE_DOWN,
    BAD_TOKEN,
    FAULT_KINDS,
    HAND_TOO_LARGE,
    NO_SHRINES,
    SETUP,
    SHRINE_TOO_TALL,
    THIRD_COPY,
    TOO_MANY_CARDS,
    ZONE_ROOM,
)
from shrine_ai._kernels.core.state import (
    COUNTER,
    DRAW_CARD,
    DRAWN,
    FIRST_FACE_DOWN,
    FIRST_HAND,
    HAND_LIMIT,
    OVER,
    REPLY,
    SHRINE_LIMIT,
    START,
    STATE,
    TRIAD_SHRINE_LIMIT,
    Player,
    State,
    is_triad,
    shrine_limit,
)
from shrine_ai._kernels.core.tracing import EVENT
from shrine_ai._kernels.core.unseen_moves import LONG_MOVE_LIST
from shrine_ai._kernels.nets import policy
from shrine_ai._seam.loading.entry import entry

ITEMS = WORDS = Buffer(np.dtype("i8"))

open_deal = entry(dealing.open_deal, DEAL, WORDS)
play_dealt = entry(dealing.play_dealt, DEAL, WORDS, ITEMS, ITEMS)
take_over = entry(takeover.take_over, DEAL, KNOWLEDGE, WORDS, ITEMS)
set_table = entry(setup.set_table, STATE, setup.SETUP)
start_knowing = entry(knowledge.start_knowing, KNOWLEDGE)
follow = entry(knowledge.follow, KNOWLEDGE, ITEMS)
hide_items = entry(items.hide_items, ITEMS, int)
sample_world = entry(knowledge.sample_world, KNOWLEDGE, STATE, RNG)
generate = entry(movegen.generate, STATE, MOVE_LIST)
generate_unseen = entry(unseen_moves.generate_unseen, STATE, int, unseen_moves.LONG_MOVE_LIST)
check_move = entry(knowledge.check_move, STATE, int)
may_be_stopped = entry(policy.may_be_stopped, STATE, int)
trace_items = entry(tracing.trace_items, WATCHED_STATE, STATE, ITEMS, int, Buffer(tracing.EVENT))
step_world = entry(stepping.step_world, STATE, int, int, MOVE_LIST)
