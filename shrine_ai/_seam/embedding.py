"""The C library and the engine of one file.

`tools/native` writes each record and number that is named here into their header. They also call
entry points of the other pages. The unit "library" is in no wheel.
"""

from functools import partial

from shrine_ai._jit import processor
from shrine_ai._jit.processor import ANSWERS
from shrine_ai._kernels.coach.comparison import COMPARISON
from shrine_ai._kernels.coach.review import NODES
from shrine_ai._kernels.coach.verdicts import REVIEW
from shrine_ai._kernels.core.items import ALL_SEEING
from shrine_ai._kernels.core.state import RULES
from shrine_ai._kernels.engine.bench import BENCH
from shrine_ai._kernels.engine.memory import ENGINE, room_for
from shrine_ai._kernels.engine.options import HASH_MB, THREADS
from shrine_ai._kernels.engine.orders import ORDERS
from shrine_ai._kernels.engine.stepping import ENDED, GOING, NEWS, WAITING
from shrine_ai._kernels.game import saving
from shrine_ai._kernels.game.game import GAME
from shrine_ai._kernels.game.templates import NO_ROOM, REFUSED
from shrine_ai._kernels.library import replies, seats
from shrine_ai._kernels.text.text import TEXT
from shrine_ai._kernels.ugi.declarations import MOST_LINE_BYTES
from shrine_ai._kernels.ugi.inbox import LAST, PASSED, QUEUED
from shrine_ai._kernels.ugi.talk import ANSWER, ENGINE_ONLY, GREET, REPLY_ROOM, RESIZE, SEARCH, TALK
from shrine_ai._kernels.words.reader import READER
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.searching import NETS

UNIT = "library"
MOST_THREADS, MOST_HASH = THREADS.most, HASH_MB.most
USUAL_ENGINE_ROOM, USUAL_REVIEW_NODES = room_for(THREADS.default, HASH_MB.default), NODES

_of_library = partial(entry, unit=UNIT)
tells_saved_state = _of_library(processor.tells_saved_state, ANSWERS)
best_build = _of_library(processor.best_build, ANSWERS, int)
mover_in = _of_library(seats.mover_in, GAME)
seat_reader = _of_library(seats.seat_reader, TEXT, READER, int)
view_to_decide = _of_library(seats.view_to_decide, TEXT, GAME, READER, GAME, int)
parse_limits = _of_library(replies.parse_limits, TEXT, ORDERS, TEXT)
sign_reply = _of_library(replies.sign_reply, TEXT)
put_error = _of_library(replies.put_error, TEXT, TEXT)
put_saved = _of_library(saving.put_saved, TEXT, GAME)
put_seats_state = _of_library(replies.put_seats_state, TEXT, READER, GAME, int, int)
put_all_odds = _of_library(replies.put_all_odds, TEXT, NETS, GAME)
put_search = _of_library(replies.put_search, TEXT, READER, ENGINE, GAME)
put_chosen_move = _of_library(replies.put_chosen_move, TEXT, ENGINE)
