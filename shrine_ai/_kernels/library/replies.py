"""The library's answers, in the shapes of the service's replies."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.engine.memory import Engine
from shrine_ai._kernels.engine.odds import HIDDEN_ZONES, put_zone_odds
from shrine_ai._kernels.engine.order_text import parse_orders
from shrine_ai._kernels.engine.orders import ORDERS, Orders, reset_orders
from shrine_ai._kernels.engine.results import index_by_winrate, put_line, put_summary
from shrine_ai._kernels.engine.searches import has_ended
from shrine_ai._kernels.game.game import Game, table_of
from shrine_ai._kernels.game.spelling import put_item
from shrine_ai._kernels.game.tables import put_string
from shrine_ai._kernels.game.templates import BAD_OPTION, BAD_REQUEST, REFUSED, refuse, write
from shrine_ai._kernels.library.seats import seat_reader
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.text.reading import next_word
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma, put_escaped, put_span
from shrine_ai._kernels.words.answers import put_state
from shrine_ai._kernels.words.phrases import put_text
from shrine_ai._kernels.words.reader import Reader
from shrine_ai._kernels.words.speech import hush, new_speech
from shrine_ai._kernels.words.titles import say_title

_ZONES = len(HIDDEN_ZONES.split())

_new_orders = stack_record(ORDERS)


@compact
def sign_reply(out: Text) -> None:
    """Gives the object that has been written the `id` that the schema asks for."""
    out.size -= 1
    put(out, ',"id":0}')


@compact
def put_error(out: Text, refusal: Text) -> None:
    refusal.size, refusal.end = min(refusal.size, refusal.room), 0
    next_word(refusal)
    put(out, '{"error":"')
    put_escaped(out, refusal, refusal.end + 1, refusal.size)
    put(out, '","code":"')
    put_span(out, refusal, 0, refusal.end)
    put(out, '","id":0}')


@compact
def put_seats_state(out: Text, reader: Reader, game: Game, player: int, since: int) -> int:
    if since < 0:
        return refuse(out, BAD_REQUEST, "since is an item's index, from 0, not <number>", since)
    return seat_reader(out, reader, player) or put_state(out, reader, game, since, 1)


@compact
def put_all_odds(out: Text, nets: Nets, view: Game) -> None:
    orders = _new_orders()
    reset_orders(orders)
    put(out, "{")
    for zone in range(_ZONES):
        put_comma(out)
        put_string(out, HIDDEN_ZONES, zone)
        put(out, ":")
        put_zone_odds(out, nets, orders, view, zone)
    put(out, "}")


@compact
def parse_limits(out: Text, orders: Orders, text: Text) -> int:
    """`parse_orders`, for a search on its caller's thread."""
    room = parse_orders(out, orders, text)
    if room != REFUSED and orders.settings.threads > 1:
        return refuse(out, BAD_OPTION, "the library starts no thread, so Threads must be 1")
    return room


@compact
def put_search(out: Text, reader: Reader, engine: Engine, view: Game) -> None:
    """Of findings that have been gathered."""
    findings, said = engine.findings, new_speech()
    put_summary(out, findings)
    put(out, ',"lines":[')
    for place in range(findings.count):
        index = index_by_winrate(findings, place)
        put_line(out, findings, index)
        hush(said)
        say_title(said, table_of(view), findings.lines[index].pv[0])
        put(out, ',"text":')
        put_text(out, reader, said, 0, 1)
        put(out, "}")
    write(out, '],"cancelled":<bool>}', not has_ended(engine))


@compact
def put_chosen_move(out: Text, engine: Engine) -> None:
    put_item(out, engine.findings.lines[0].pv[0])
