"""Reading whole positions and lists of items into a game."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import clear_record, copy_record
from shrine_ai._kernels.core.dealing import SEED_BYTES
from shrine_ai._kernels.game.fields import read_fields
from shrine_ai._kernels.game.game import Game, new_game, play_item, start_dealt, start_told
from shrine_ai._kernels.game.notation import next_item, read_item, tidy
from shrine_ai._kernels.game.rules import Rules
from shrine_ai._kernels.game.templates import BAD_NOTATION, BAD_POSITION, REFUSED, refuse
from shrine_ai._kernels.text.characters import ZERO, is_digit
from shrine_ai._kernels.text.reading import NO_NUMBER, is_word, next_word, whole_number
from shrine_ai._kernels.text.text import Text, byte_at

SEED_RANGE = "a seed is a whole number from 0 to 2^128 - 1"

_FORMS = (
    "a position is `startpos`, `fen seed N` or `fen FIELDS`, and then `moves ...` if there are any"
)


@compact
def parse_position(out: Text, game: Game, rules: Rules, text: Text) -> int:
    """Whatever may follow the protocol's `position`. Unless it returns 0, there is no game."""
    return tidy(out, text) or read_position(out, text, game, rules)


@compact
def parse_items(out: Text, game: Game, text: Text) -> int:
    """Plays them all, or none."""
    before = new_game()
    copy_record(before, game)
    status = tidy(out, text) or read_items(out, text, game)
    if status:
        copy_record(game, before)
    return status


@compact
def read_position(out: Text, text: Text, game: Game, rules: Rules) -> int:
    """From the next word of a tidy text to its end."""
    fields = game.history.fields
    clear_record(fields)
    copy_record(fields.rules, rules)
    for index in range(SEED_BYTES):
        game.seed[index] = 0
    next_word(text)
    if is_word(text, "startpos") and _ends_start(text):
        start_dealt(game)
    elif not is_word(text, "fen"):  # no refusal quotes these words, which may hold a seed
        return refuse(out, BAD_NOTATION, _FORMS)
    elif next_word(text) and is_word(text, "seed"):
        if _read_seed(out, text, game) == REFUSED:
            return REFUSED
        start_dealt(game)
    elif read_fields(out, text, fields) or start_told(out, game):
        return REFUSED
    return read_items(out, text, game)


@compact
def read_items(out: Text, text: Text, game: Game) -> int:
    """Plays the items from the next word of a tidy text on. Those before a refusal stay played."""
    status = 0
    while next_item(text):  # to the end, since a word that cannot be read is named first
        item = read_item(out, text)
        if item == REFUSED:
            return REFUSED
        status = status or play_item(out, game, item)
    return status


@compact
def _ends_start(text: Text) -> bool:
    if not next_word(text) or is_word(text, "moves"):
        return True
    text.at = text.end
    return False


@compact
def _read_seed(out: Text, text: Text, game: Game) -> int:
    next_word(text)
    number, start, end = whole_number(text), text.start, text.end
    if number == NO_NUMBER or not _ends_start(text):
        cause = "seed takes one whole number; moves follow the word `moves`"
        return refuse(out, BAD_NOTATION, cause)
    for place in range(start + (not is_digit(byte_at(text, start))), end):
        carry = byte_at(text, place) - ZERO
        for index in range(SEED_BYTES - 1, -1, -1):
            carry += 10 * int(game.seed[index])
            game.seed[index], carry = carry & 255, carry >> 8
        if carry or number < 0:
            return refuse(out, BAD_POSITION, SEED_RANGE)
    return 0
