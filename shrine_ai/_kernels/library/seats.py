"""Who may see what. The library works an answer out from what these give, and from nothing else."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.game.awaiting import put_awaited
from shrine_ai._kernels.game.game import Game, catch_up, mover_of, start_view, table_of
from shrine_ai._kernels.game.templates import BAD_REQUEST, REFUSED, WRONG_TURN, refuse
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.words.reader import Reader, set_player


@compact
def seat_reader(out: Text, reader: Reader, player: int) -> int:
    """Nobody but the players and a spectator may be spoken to."""
    if not 0 <= player <= 2:
        cause = "a player is 1 or 2, or 0 for a spectator, not <number>"
        return refuse(out, BAD_REQUEST, cause, player)
    return set_player(out, reader, player)


@compact
def view_to_decide(out: Text, view: Game, reader: Reader, game: Game, player: int) -> int:
    """Only the mover's, so a late hint shows no hand. It needs more room than the game."""
    if not 1 <= player <= 2:
        return refuse(out, BAD_REQUEST, "a player is 1 or 2, not <number>", player)
    if player != mover_of(table_of(game)):
        refuse(out, WRONG_TURN, "it is not player <number>'s decision: ", player)
        put_awaited(out, table_of(game))
        return REFUSED
    set_player(out, reader, player)
    count = game.history.count
    return start_view(out, view, game, player) or catch_up(out, view, game, player, count)


@compact
def mover_in(game: Game) -> int:
    return mover_of(table_of(game))
