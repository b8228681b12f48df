"""FIELDS: the table at the start of a game's first turn, as text in both directions."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import clear_record, copy_record
from shrine_ai._kernels.core import setup as faults
from shrine_ai._kernels.core.cards import JOKER, KINDS, UNSEEN, Card, Cards, first, one
from shrine_ai._kernels.core.events import FIELD, GRAVE, HAND, SHRINE_OF
from shrine_ai._kernels.core.items import ALL_SEEING
from shrine_ai._kernels.core.setup import FAULT_KINDS, ZONE_ROOM, Setup, set_table
from shrine_ai._kernels.core.state import (
    HAND_LIMIT,
    SHRINE_LIMIT,
    TRIAD_SHRINE_LIMIT,
    State,
    player,
)
from shrine_ai._kernels.game.notation import take_card
from shrine_ai._kernels.game.rule_options import MAX_TURN_LIMIT
from shrine_ai._kernels.game.spelling import ZONE_NAMES, put_card
from shrine_ai._kernels.game.templates import (
    BAD_NOTATION,
    BAD_POSITION,
    REFUSED,
    refuse,
    refuse_word,
    write,
)
from shrine_ai._kernels.text.reading import (
    NO_NUMBER,
    is_word,
    next_word,
    peek,
    take,
    whole_number,
    word_among,
)
from shrine_ai._kernels.text.text import END, Text
from shrine_ai._kernels.text.writing import put, put_name

_TURN, _MOVES = GRAVE + 1, GRAVE + 2
_NAMES = " ".join([*ZONE_NAMES.split()[:_TURN], "turn", "moves"])
_REQUIRED = (1 << FIELD) - 1  # a bit for each hand and each shrine


@compact
def read_fields(out: Text, text: Text, fields: Setup) -> int:
    """From the word that the text stands at, up to `moves` or the end, into empty fields."""
    given, fields.turn = 0, 1
    while text.start < text.end:
        field = word_among(text, _NAMES)
        if field == _MOVES:
            break
        if field < 0:
            cause = "<word> is not a field; moves follow the word `moves`"
            return refuse_word(out, text, BAD_NOTATION, cause)
        if given >> field & 1:
            return _refuse_field(out, field, " is given twice")
        if not next_word(text) or word_among(text, _NAMES) >= 0:
            return _refuse_field(out, field, " has no value; an empty zone is written -")
        is_turn = field == _TURN
        if _read_turn(out, text, fields) if is_turn else _read_zone(out, text, fields, field):
            return REFUSED
        given |= 1 << field
        next_word(text)
    missing = _REQUIRED & ~given
    if missing:
        refuse(out, BAD_NOTATION, "the position lacks ")
    for zone in range(FIELD):
        if missing >> zone & 1:
            write(out, "<zone>, " if missing >> zone + 1 else "<zone>", zone)
    return REFUSED if missing else 0


@compact
def put_fields(out: Text, fields: Setup, viewer: int) -> None:
    for zone in range(GRAVE + 1):
        write(out, "<zone> " if fields.sizes[zone] else "<zone> -", zone)
        for index in range(fields.sizes[zone]):
            put(out, "," if index else "")
            put_card(out, card_seen(fields, zone, index, viewer))
        put(out, " ")
    write(out, "turn <number>", fields.turn)


@compact
def card_seen(fields: Setup, zone: int, index: int, viewer: int) -> Card:
    is_hidden = zone < SHRINE_OF and viewer != ALL_SEEING and viewer != zone + 1
    return UNSEEN if is_hidden else int(fields.cards[zone, index])


@compact
def hide_fields(fields: Setup, viewer: int) -> None:
    for zone in range(SHRINE_OF):
        for index in range(fields.sizes[zone]):
            fields.cards[zone, index] = card_seen(fields, zone, index, viewer)


@compact
def note_deal(fields: Setup, world: State) -> None:
    """Makes them those of a world that has just been dealt."""
    clear_record(fields)
    copy_record(fields.rules, world.rules)
    fields.turn = 1
    for seat in range(2):
        own = player(world, seat)
        _add_group(fields, HAND + seat, own.hand)
        for depth in range(own.height - 1, -1, -1):
            _add(fields, SHRINE_OF + seat, own.shrine >> 8 * depth & 255)


@compact
def lay_out(out: Text, view: State, fields: Setup) -> int:
    """Makes a state the view before the first item. Refuses what the rules cannot reach."""
    clear_record(view)
    found = set_table(view, fields)
    fault, subject = found % FAULT_KINDS, found // FAULT_KINDS  # a seat, or a card
    hand, shrine, field = HAND + subject, SHRINE_OF + subject, FIELD + subject
    if fault == faults.HAND_TOO_LARGE:
        cause = "<zone> has <number> cards; a turn starts with <number> at most"
        return refuse(out, BAD_POSITION, cause, hand, fields.sizes[hand], HAND_LIMIT)
    if fault == faults.ACE_WITHOUT_TRIAD:
        return refuse(out, BAD_POSITION, "<zone> has an Ace token without a Triad", field)
    if fault == faults.BAD_TOKEN:
        return refuse(out, BAD_POSITION, "<zone> can hold only one each of A, K, Q and J", field)
    if fault == faults.SHRINE_TOO_TALL:
        cause = "<zone> has <number> cards; the limit is <number>, or <number> with a Triad"
        height = fields.sizes[shrine]
        return refuse(out, BAD_POSITION, cause, shrine, height, SHRINE_LIMIT, TRIAD_SHRINE_LIMIT)
    if fault == faults.BAD_FACE_DOWN:
        cause = "<zone> can have ? only at the bottom, four at most, under a face-up top"
        return refuse(out, BAD_POSITION, cause, shrine)
    if fault == faults.NO_SHRINES:
        return refuse(out, BAD_POSITION, "both shrines are empty")
    if fault == faults.THIRD_COPY:
        cause = "<card> appears <number> times; the pack has two"
        return refuse(out, BAD_POSITION, cause, subject, _count(fields, subject))
    if fault == faults.TOO_MANY_CARDS:
        cause = "the table holds <number> cards, more than the pack has"
        return refuse(out, BAD_POSITION, cause, _count(fields, -1))
    return 0


@compact
def _refuse_field(out: Text, field: int, cause: str) -> int:
    refuse(out, BAD_NOTATION, "")
    put_name(out, _NAMES, field)
    put(out, cause)
    return REFUSED


@compact
def _read_turn(out: Text, text: Text, fields: Setup) -> int:
    fields.turn = whole_number(text)
    if fields.turn == NO_NUMBER:
        return refuse_word(out, text, BAD_NOTATION, "turn must be a whole number, not <word>")
    if not 1 <= fields.turn <= MAX_TURN_LIMIT + 1:
        cause = "turn must be from 1 to <number>, not <word>"
        return refuse_word(out, text, BAD_POSITION, cause, MAX_TURN_LIMIT + 1)
    return 0


@compact
def _read_zone(out: Text, text: Text, fields: Setup, zone: int) -> int:
    if is_word(text, "-"):
        return 0
    while True:
        start, card = text.at, take_card(text)
        is_last = peek(text) == END
        if card == JOKER:
            cause = "<zone>: the Joker is never written in a position"
            return refuse(out, BAD_POSITION, cause, zone)
        if not (0 <= card < KINDS or card == UNSEEN) or not (is_last or take(text, ",")):
            text.at = start
            cause = "<zone>: <piece> is not a card, such as 9r or Tb"
            return refuse_word(out, text, BAD_NOTATION, cause, zone)
        if card == UNSEEN and zone >= FIELD:
            return refuse(out, BAD_POSITION, "<zone> is public, so it cannot hold ?", zone)
        if fields.sizes[zone] == ZONE_ROOM:
            return refuse(out, BAD_POSITION, "<zone> has more cards than the pack", zone)
        _add(fields, zone, card)
        if is_last:
            return 0


@compact
def _add(fields: Setup, zone: int, card: Card) -> None:
    """Hands and fields are kept in card order."""
    cards, place = fields.cards[zone], fields.sizes[zone]
    is_sorted = zone < SHRINE_OF or FIELD <= zone < GRAVE
    while is_sorted and place and cards[place - 1] > card:
        cards[place] = cards[place - 1]
        place -= 1
    cards[place] = card
    fields.sizes[zone] += 1


@compact
def _add_group(fields: Setup, zone: int, cards: Cards) -> None:
    while cards:
        _add(fields, zone, first(cards))
        cards -= one(first(cards))


@compact
def _count(fields: Setup, card: Card) -> int:
    """The copies of a card, or with -1 all the cards."""
    count = 0
    for zone in range(GRAVE + 1):
        for index in range(fields.sizes[zone]):
            count += card < 0 or fields.cards[zone, index] == card
    return count
