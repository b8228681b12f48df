"""The legal moves as the player is offered them: each with a title, and what it does."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.literals import byte_of
from shrine_ai._kernels.core.cards import ACES, JACKS, RANK_NAMES, size, total_value
from shrine_ai._kernels.core.moves import (
    DISCARD,
    RISE_ATTACK,
    SHRINE,
    TOKEN,
    Move,
    argument_of,
    cards_of,
    kind_of,
)
from shrine_ai._kernels.core.state import State
from shrine_ai._kernels.game.spelling import KIND_NAMES, USE_NAMES, has_target, played_cards
from shrine_ai._kernels.game.tables import put_string
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma, put_name
from shrine_ai._kernels.words.codes import OFFER_ORDER, with_name
from shrine_ai._kernels.words.effects import say_effect
from shrine_ai._kernels.words.phrases import put_phrases, put_text
from shrine_ai._kernels.words.picks import Picks, are_among
from shrine_ai._kernels.words.reader import Reader, entry_of
from shrine_ai._kernels.words.seeing import list_seen_moves, new_move_list
from shrine_ai._kernels.words.speech import hush, new_speech
from shrine_ai._kernels.words.titles import ENDING_NAMES, say_title


@compact
def list_offers(out: Text, reader: Reader, state: State, picks: Picks) -> None:
    """Those that use all the cards that are picked, each as the next member of a list."""
    found, places = new_move_list(), new_move_list().moves
    moves, count = found.moves, list_seen_moves(state, found)
    for index in range(count):
        move, place, at = moves[index], _place_of(reader, moves[index]), index
        while at and (places[at - 1], moves[at - 1]) > (place, move):
            places[at], moves[at] = places[at - 1], moves[at - 1]
            at -= 1
        places[at], moves[at] = place, move
    for index in range(count):
        if are_among(picks, cards_of(moves[index])):
            list_offer(out, reader, state, moves[index])


@compact
def list_offer(out: Text, reader: Reader, state: State, move: Move) -> None:
    said = new_speech()
    hush(said)
    say_title(said, state, move)
    ending, threatens_win = say_effect(said, state, move)
    put_comma(out)
    write(out, '{"move":"<item>","cards":<list>,"purpose":"', move, cards_of(move))
    _put_purpose(out, move)
    put(out, '","ends":')
    put_string(out, ENDING_NAMES, ending)
    put(out, ',"phrases":')
    put_phrases(out, reader, said)
    write(out, ',"threatens_win":<bool>,"title":', threatens_win)
    put_text(out, reader, said, 0, 1)
    put(out, ',"effect":')
    put_text(out, reader, said, 1, said.count)
    put(out, "}")


@compact
def _put_purpose(out: Text, move: Move) -> None:
    """The same for moves that differ only in the cards spent."""
    kind = kind_of(move)
    write(out, "<kind> " if kind >= RISE_ATTACK else "<kind>", move)
    put_name(out, USE_NAMES, kind - RISE_ATTACK)
    if has_target(move):
        write(out, " <target>", argument_of(move))
    elif kind == TOKEN or kind == DISCARD:
        write(out, " <cards>", played_cards(move))


@compact
def _place_of(reader: Reader, move: Move) -> int:
    """The common kinds come first, then each purpose in turn, and in that the cheap moves."""
    kind, cards = kind_of(move), cards_of(move)
    listed = entry_of(reader, with_name(OFFER_ORDER, KIND_NAMES, min(kind, RISE_ATTACK))).key
    # Aces and Jacks are worth far more than their values say.
    price = (size(cards & (ACES | JACKS)) << 8 | size(cards)) << 10 | total_value(cards)
    return int((listed << 16 | _place_of_purpose(move)) << 24 | price)


@compact
def _place_of_purpose(move: Move) -> int:
    """What is aimed at the shrine, and then by the alphabet."""
    kind, aim = kind_of(move), 0
    if has_target(move) and argument_of(move) == SHRINE:
        return 0
    if has_target(move):
        aim = 2 * byte_of(RANK_NAMES, argument_of(move))
    elif kind == TOKEN:
        aim = 2 * byte_of(RANK_NAMES, argument_of(move) >> 1) + (argument_of(move) & 1)
    return kind << 8 | aim
