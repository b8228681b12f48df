"""Playing items on a watched state, whose log then tells every movement of a card."""

from shrine_ai._jit.decorators import routine
from shrine_ai._kernels.core.items import card_of, is_chance
from shrine_ai._kernels.core.moves import cards_of
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.restacking import is_restack, restack
from shrine_ai._kernels.core.state import State
from shrine_ai._kernels.core.views import reveal, tell_chance


@routine
def watch(view: State, item: int) -> None:
    """Plays a legal item on a WATCHED_STATE. Its log is then this item's, for `read_note`."""
    view.logged = 0
    if is_chance(item):
        tell_chance(view, card_of(item))
    elif is_restack(item):
        restack(view, card_of(item))
    else:
        reveal(view, view.mover, cards_of(item))
        play(view, item)
