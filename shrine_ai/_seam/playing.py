"""Games, dealt and told: their notation, their history and their views."""

from functools import partial

import numpy as np

from shrine_ai._jit.signatures import Buffer
from shrine_ai._kernels.belief import knowledge
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE, Knowledge
from shrine_ai._kernels.core import dealing, unseen_moves
from shrine_ai._kernels.core.cards import (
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
from shrine_ai._kernels.core.dealing import (
    DEAL_LENGTH,
    FACE_UP_DEALT,
    MOST_ITEMS_A_MOVE,
    SEED_BYTES,
)
from shrine_ai._kernels.core.items import ALL_SEEING, SPECTATOR, chance_item, is_chance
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
    encode,
    is_dagger,
    kind_of,
    run_cards,
)
from shrine_ai._kernels.core.rng import RNG, mix, new_rng
from shrine_ai._kernels.core.setup import SETUP
from shrine_ai._kernels.core.state import (
    COUNTER,
    DRAW_CARD,
    DRAWN,
    FIRST_HAND,
    OVER,
    REPLY,
    RULES,
    START,
    STATE,
    TRIAD_SHRINE_LIMIT,
    State,
    is_triad,
    shrine_limit,
)
from shrine_ai._kernels.core.unseen_moves import LONG_MOVE_LIST
from shrine_ai._kernels.game import (
    awaiting,
    events,
    fields,
    game,
    history,
    notation,
    positions,
    rules,
    spelling,
    stepping,
    tables,
)
from shrine_ai._kernels.game.game import GAME
from shrine_ai._kernels.game.history import HISTORY
from shrine_ai._kernels.game.notation import COLOUR_MARKS
from shrine_ai._kernels.game.positions import SEED_RANGE
from shrine_ai._kernels.game.spelling import PHASE_NAMES, RESULT_NAMES, TOP
from shrine_ai._kernels.text.text import TEXT
from shrine_ai._seam.loading.entry import entry

ITEMS = Buffer(np.dtype("i8"))

# All that a first move needs.
_of_games = partial(entry, unit="games")
parse_rules = _of_games(rules.parse_rules, TEXT, RULES, TEXT)
parse_position = _of_games(positions.parse_position, TEXT, GAME, RULES, TEXT)
parse_items = _of_games(positions.parse_items, TEXT, GAME, TEXT)
parse_item = _of_games(notation.parse_item, TEXT, TEXT)
parse_move = _of_games(notation.parse_move, TEXT, TEXT)
parse_card = _of_games(notation.parse_card, TEXT, TEXT)
put_tidied = _of_games(notation.put_tidied, TEXT, TEXT)
put_item = _of_games(spelling.put_item, TEXT, int)
play_item = _of_games(game.play_item, TEXT, GAME, int)
play_codes = _of_games(game.play_codes, TEXT, GAME, ITEMS)
start_view = _of_games(game.start_view, TEXT, GAME, GAME, int)
catch_up = _of_games(game.catch_up, TEXT, GAME, GAME, int, int)
take_back = _of_games(game.take_back, TEXT, GAME)
list_moves = _of_games(game.list_moves, TEXT, GAME, MOVE_LIST)
put_awaited = _of_games(awaiting.put_awaited, TEXT, STATE)

_of_tables = partial(entry, unit="tables")
put_position = _of_tables(history.put_position, TEXT, HISTORY, int)
put_items = _of_tables(history.put_items, TEXT, HISTORY, int)
hide_history = _of_tables(history.hide_history, HISTORY, int)
hides_cards = _of_tables(history.hides_cards, HISTORY)
put_move = _of_tables(tables.put_move, TEXT, int)
put_table = _of_tables(tables.put_table, TEXT, STATE)
put_game_table = _of_tables(tables.put_game_table, TEXT, GAME)
put_standing = _of_tables(tables.put_standing, TEXT, GAME)
put_legal_moves = _of_tables(tables.put_legal_moves, TEXT, GAME)

_of_events = partial(entry, unit="events")
put_events = _of_events(events.put_events, TEXT, GAME, int, int)
put_deal = _of_events(events.put_deal, TEXT, GAME, int)
put_preview = _of_events(events.put_preview, TEXT, GAME, int)

# Worlds that no seed has dealt.
_of_worlds = partial(entry, unit="worlds")
take_over = _of_worlds(game.take_over, GAME)
sample_world = _of_worlds(knowledge.sample_world, KNOWLEDGE, STATE, RNG)
deal_card = _of_worlds(dealing.deal_card, STATE, int, int)
note_deal = _of_worlds(fields.note_deal, SETUP, STATE)
step_world = _of_worlds(stepping.step_world, STATE, HISTORY, int, int, MOVE_LIST)

generate_unseen = entry(unseen_moves.generate_unseen, STATE, int, LONG_MOVE_LIST)
