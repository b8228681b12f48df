"""Where the deciding player expects the unseen cards."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import clear_record, stack_record
from shrine_ai._kernels.belief.hypothesis import BURIED, DECK
from shrine_ai._kernels.belief.odds import ODDS, Odds, expect_cards
from shrine_ai._kernels.core.cards import JOKER
from shrine_ai._kernels.engine.orders import Orders
from shrine_ai._kernels.engine.searches import NEEDS_A_VIEW, deciding_player
from shrine_ai._kernels.engine.settings import BY_NET
from shrine_ai._kernels.game.game import Game
from shrine_ai._kernels.game.templates import BAD_SEARCH, refuse, refuse_word, write
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.search.net.likely_worlds import infer_cards
from shrine_ai._kernels.text.reading import word_among
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma, put_exact

HIDDEN_ZONES = "hand deck buried"

new_odds = stack_record(ODDS)


@compact
def weigh_odds(odds: Odds, nets: Nets, orders: Orders, view: Game, zone: int) -> int:
    """Returns the row of `means` for one of HIDDEN_ZONES. The net reads the opponent's play."""
    clear_record(odds)
    expect_cards(odds, view.knowledge)
    if orders.settings.evaluator == BY_NET:
        infer_cards(odds, view.knowledge, nets.reader)
    return (2 - deciding_player(view), DECK, BURIED)[zone]


@compact
def put_odds(out: Text, nets: Nets, orders: Orders, view: Game, name: Text) -> int:
    """A zone's as a JSON object, without the cards that cannot be there."""
    name.start, name.end = 0, min(name.size, name.room)
    zone = word_among(name, HIDDEN_ZONES)
    if zone < 0:
        return refuse_word(out, name, BAD_SEARCH, "a zone is hand, deck or buried, not <word>")
    if view.is_dealt:
        return refuse(out, BAD_SEARCH, NEEDS_A_VIEW)
    put_zone_odds(out, nets, orders, view, zone)
    return 0


@compact
def put_zone_odds(out: Text, nets: Nets, orders: Orders, view: Game, zone: int) -> None:
    odds = new_odds()
    row = weigh_odds(odds, nets, orders, view, zone)
    put(out, "{")
    for card in range(JOKER + 1):
        if odds.means[row, card] > 0:
            put_comma(out)
            write(out, '"<card>":', card)
            put_exact(out, odds.means[row, card])
    put(out, "}")
