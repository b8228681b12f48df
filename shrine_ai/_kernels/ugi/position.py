"""`position`, and the views of it."""

from shrine_ai._jit.decorators import compact, inline
from shrine_ai._kernels.game.game import Game, catch_up, start_view
from shrine_ai._kernels.game.positions import read_items, read_position
from shrine_ai._kernels.game.templates import NO_ROOM, TOO_LARGE, refuse
from shrine_ai._kernels.text.characters import BLANK
from shrine_ai._kernels.text.reading import is_word, next_word
from shrine_ai._kernels.text.text import Text, byte_at
from shrine_ai._kernels.text.writing import put_span
from shrine_ai._kernels.ugi.talk import Talk


@inline
def game_of(talk: Talk) -> Game:
    return talk.games[0].game


@inline
def shown_game(talk: Talk) -> Game:
    return talk.games[talk.shown].game


@compact
def set_position(out: Text, talk: Talk) -> int:
    """Referees send the whole game at every move, so only what is new in it is played."""
    words, position = talk.words, talk.position
    if _extends(words, position):
        words.end = position.size
        status = read_items(out, words, game_of(talk))
    else:
        words.end = position.size = talk.has_view[1] = talk.has_view[2] = 0
        status = read_position(out, words, game_of(talk), talk.rules)
    if status:
        position.size = 0
        return refuse(out, TOO_LARGE, "the game is too long") if status == NO_ROOM else status
    put_span(position, words, position.size, words.size)
    talk.has_position = 1
    return 0


@compact
def show(out: Text, talk: Talk, player: int) -> int:
    """Makes the `shown_game` that player's view; or with 0, the game itself."""
    talk.shown, game = player, game_of(talk)
    if not player:
        return 0
    if not talk.has_view[player]:
        start_view(out, shown_game(talk), game, player)
        talk.has_view[player] = 1
    return catch_up(out, shown_game(talk), game, player, game.history.count)


@compact
def _extends(words: Text, position: Text) -> bool:
    """Whether they are that position, and then nothing but items."""
    size = position.size
    if not 0 < size <= words.size or (size < words.size and byte_at(words, size) != BLANK):
        return False
    for index in range(size):
        if byte_at(words, index) != byte_at(position, index):
            return False
    while next_word(words) and words.start <= size + 1:
        if is_word(words, "moves"):
            return True
    return bool(size == words.size)
