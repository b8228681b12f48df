"""`query` and `d`. A first move needs neither, so they are compiled apart."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.cards import JOKER
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._kernels.core.state import OVER
from shrine_ai._kernels.engine.odds import HIDDEN_ZONES, new_odds, weigh_odds
from shrine_ai._kernels.engine.searches import deciding_player
from shrine_ai._kernels.game.game import Game, list_moves, table_of
from shrine_ai._kernels.game.history import put_position
from shrine_ai._kernels.game.spelling import RESULT_NAMES
from shrine_ai._kernels.game.tables import put_next
from shrine_ai._kernels.game.templates import BAD_NOTATION, REFUSED, refuse_word, write
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.text.characters import ZERO
from shrine_ai._kernels.text.reading import next_word, word_among
from shrine_ai._kernels.text.text import Text, put_byte
from shrine_ai._kernels.text.writing import put, put_name
from shrine_ai._kernels.ugi.commands import reported
from shrine_ai._kernels.ugi.drawing import draw_table, put_state
from shrine_ai._kernels.ugi.info import nearest
from shrine_ai._kernels.ugi.lines import DRAWING
from shrine_ai._kernels.ugi.position import game_of, show, shown_game
from shrine_ai._kernels.ugi.talk import Talk

_QUERIES = "gameover p1turn result next moves state view odds"
_GAMEOVER, _P1TURN, _RESULT, _NEXT, _MOVES, _STATE, _VIEW, _ODDS = range(8)
_UNKNOWN = (
    "unknown query <word>; ask for gameover, p1turn, result, next, moves, state, view p1|p2 or"
    " odds hand|deck|buried"
)
_RESULTS = RESULT_NAMES + " none"

_new_move_list = stack_record(MOVE_LIST)


@compact
def answer(out: Text, talk: Talk, nets: Nets) -> None:
    """After `obey` has said ANSWER."""
    if talk.command == DRAWING:
        draw_table(out, table_of(game_of(talk)))
    elif _respond(out, talk, nets) == REFUSED:
        reported(out, talk, REFUSED)
    else:
        put(out, "\n")


@compact
def _respond(out: Text, talk: Talk, nets: Nets) -> int:
    words, game, state = talk.words, game_of(talk), table_of(game_of(talk))
    next_word(words)
    query, part = word_among(words, _QUERIES), 0
    if query >= _VIEW:
        next_word(words)
        part = word_among(words, "p1 p2" if query == _VIEW else HIDDEN_ZONES)
    if query < 0 or part < 0 or words.end < words.size:
        words.start, words.end = 0, words.size
        return refuse_word(out, words, BAD_NOTATION, _UNKNOWN)

    put(out, "response" if query == _MOVES or query == _ODDS else "response ")
    if query == _GAMEOVER:
        write(out, "<bool>", state.phase == OVER)
    elif query == _P1TURN:
        write(out, "<bool>", deciding_player(game) == 1)
    elif query == _RESULT:
        put_name(out, _RESULTS, state.winner if state.phase == OVER else 3)
    elif query == _NEXT:
        put_next(out, state)
    elif query == _STATE:
        put_state(out, state)
    elif query == _VIEW:
        put_position(out, game.history, part + 1)
    else:
        return _put_moves(out, game) if query == _MOVES else _put_odds(out, talk, nets, part)
    return 0


@compact
def _put_moves(out: Text, game: Game) -> int:
    found = _new_move_list()
    count = list_moves(out, game, found)
    for index in range(count):
        write(out, " <item>", found.moves[index])
    return count


@compact
def _put_odds(out: Text, talk: Talk, nets: Nets, zone: int) -> int:
    game, odds = game_of(talk), new_odds()
    if show(out, talk, deciding_player(game) if game.is_dealt else 0) == REFUSED:
        return REFUSED
    row = weigh_odds(odds, nets, talk.orders, shown_game(talk), zone)
    for card in range(JOKER + 1):
        if odds.means[row, card] > 0:
            write(out, " <card> ", card)
            put_mean(out, odds.means[row, card])
    return 0


@compact
def put_mean(out: Text, mean: float) -> None:
    """A number above 0 and below 10 to six significant digits, as the format `.6g` has it."""
    zeros, scale = 0, 1e5
    while mean * scale < 99999.95:
        zeros, scale = zeros + 1, 10 * scale
    digits, is_tiny = nearest(mean * scale), zeros > 4
    unit = 100000
    for _ in range(0 if is_tiny else zeros):
        unit *= 10
    write(out, "<number>." if digits % unit else "<number>", digits // unit)
    while digits % unit:
        unit //= 10
        put_byte(out, ZERO + digits // unit % 10)
    if is_tiny:
        write(out, "e-0<number>" if zeros < 10 else "e-<number>", zeros)
