"""The nets, the searches and the odds.

Begin a search, step it on each of its threads until it has ended, and then gather its findings.
"""

from functools import partial

from shrine_ai._kernels.core.moves import MAX_MOVES, MOVE_LIST
from shrine_ai._kernels.engine import odds, order_text, orders, results, searches, stepping
from shrine_ai._kernels.engine.budget import FOREVER, NOT_GIVEN, budget_of, usable_clock
from shrine_ai._kernels.engine.memory import ENGINE, SEARCHER, room_for
from shrine_ai._kernels.engine.orders import LIMITS, ORDERS, Limits, Orders
from shrine_ai._kernels.engine.settings import BY_NET
from shrine_ai._kernels.engine.stepping import ENDED, GOING, NEWS, WAITING
from shrine_ai._kernels.game.game import GAME
from shrine_ai._kernels.nets.architectures import ARCHITECTURES, NEWEST
from shrine_ai._kernels.nets.fitted import FITTED, is_sound, unfitted
from shrine_ai._kernels.nets.net import NET, NET_NAMES, ROWS, Nets, Network, first_rows
from shrine_ai._kernels.nets.policy import JUDGE
from shrine_ai._kernels.search.interface import Findings
from shrine_ai._kernels.text.text import TEXT
from shrine_ai._seam.loading.entry import entry

NETS = Nets(NET, NET, NET, FITTED)

_STEP = ENGINE, NETS, int, float, float, float
step_search = entry(stepping.step_search, *_STEP, unit="search")
# Its two halves. From source each is compiled alone, so that a first move waits for only one.
step_by_net = entry(stepping.step_by_net, *_STEP, unit="search")
step_by_playouts = entry(stepping.step_by_playouts, *_STEP, unit="search")

_of_engines = partial(entry, unit="engines")
list_choices = _of_engines(orders.list_choices, TEXT, GAME, LIMITS, MOVE_LIST)
deciding_player = _of_engines(searches.deciding_player, GAME)
begin_search = _of_engines(searches.begin_search, TEXT, ENGINE, NETS, ORDERS, GAME, float)
stop_search = _of_engines(searches.stop_search, ENGINE)

gather_findings = entry(searches.gather_findings, ENGINE, NETS, float)

put_odds = entry(odds.put_odds, TEXT, NETS, ORDERS, GAME, TEXT)

# For hosts that read and write no records.
parse_orders = entry(order_text.parse_orders, TEXT, ORDERS, TEXT, unit="orders")
put_findings = entry(results.put_findings, TEXT, ENGINE, unit="orders")
