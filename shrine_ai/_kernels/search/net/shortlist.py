"""The net as a simulated player, who saves time by not valuing moves that it seldom likes.

The root values every move. All of this reads the mover's view alone, as `policy` does.
"""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.cards import (
    ACES,
    COURT,
    JACKS,
    KING,
    KINGS,
    QUEEN,
    QUEENS,
    one,
    ranks_with,
    size,
)
from shrine_ai._kernels.core.moves import (
    ATTACK,
    BLOCK,
    DAGGER,
    MOVE_KINDS,
    MOVE_LIST,
    PASS,
    RISE_DAGGER,
    SHRINE,
    STEAL,
    TAKE,
    TOKEN,
    Move,
    MoveList,
    add_if,
    argument_of,
    cards_of,
    kind_of,
)
from shrine_ai._kernels.core.state import (
    COUNTER,
    REPLY,
    START,
    State,
    grave_top,
    has_triad,
    player,
    top_card,
)
from shrine_ai._kernels.nets.attacks import attack_outs, attacking_sums
from shrine_ai._kernels.nets.net import Network
from shrine_ai._kernels.nets.policy import Judge, gap_unit, judge_moves, judge_span

_SMALL_HAND = 4  # has few moves, and every card of it may matter
_LOW_SHRINE = 3  # a lone Ace is seldom spent on a higher one
_NEARLY_BEST = 0.25  # in `gap_unit`s
# Where the families of each rank, or of each target, begin. Any other move's family is its kind.
_TOKENS, _BLOCKS, _DAGGERS, _RISEN_DAGGERS = (MOVE_KINDS + 5 * index for index in range(4))
FAMILIES = 64

_new_move_list = stack_record(MOVE_LIST)


@inline
def is_obvious(view: State) -> bool:
    """Whether the first legal move, which is `allow` or `draw`, needs no thought."""
    if view.phase == REPLY:
        return _is_worth_allowing(view)
    return bool(view.phase == START and not (view.grave and _is_worth_taking(view)))


@routine
def judge_shortlist(judge: Judge, net: Network) -> int:
    """`judge_moves`, after cutting `judge.found` down. A lone move gets no value."""
    view, found = judge.seen, judge.found
    if is_obvious(view):
        found.count = 1
    elif view.phase != START and player(view, view.mover).held > _SMALL_HAND:
        if view.phase > COUNTER:
            _keep_loose_discards(found, view)
        else:
            return _judge_by_family(judge, net)
    return judge_moves(judge, net) if found.count > 1 else 0


@inline
def _is_worth_allowing(view: State) -> bool:
    """Whether a fizzle would give up too many cards to save one."""
    kind, is_large = kind_of(view.action), player(view, view.mover).held > _SMALL_HAND
    is_minor = kind == TAKE or (kind == TOKEN and view.table & (KINGS | QUEENS) != 0)
    return kind == STEAL or (is_large and is_minor)


@inline
def _is_worth_taking(view: State) -> bool:
    own, target = player(view, view.mover), top_card(player(view, view.mover ^ 1))
    if own.held <= _SMALL_HAND and own.hand & (ACES | JACKS):  # any card may be a cost
        return True
    outs = attack_outs(attacking_sums(own.hand, target), own.hand, target, own.field & KINGS != 0)
    return one(grave_top(view)) & (ACES | COURT | outs | 15 * ranks_with(own.hand, 2)) != 0


@inline
def _keep_loose_discards(found: MoveList, view: State) -> None:
    hand = player(view, view.mover).hand
    loose = hand & ~(ACES | JACKS | 15 * ranks_with(hand, 2))
    if size(loose) > 2:  # else an attack may need them all
        count, found.count = found.count, 0
        for index in range(count):
            add_if(found, found.moves[index], cards_of(found.moves[index]) & loose != 0)


@inline
def _judge_by_family(judge: Judge, net: Network) -> int:
    """Values one move of each likely family, and the others only where that one does well."""
    found, heads, others = judge.found, _new_move_list(), _new_move_list()
    met, heads.count, others.count = _unlikely_families(judge.seen, found), 0, 0
    for index in range(found.count - 1, -1, -1):  # a family's last move spends the lowest cards
        move = found.moves[index]
        bit = 1 << family_of(move) & ~(1 << ATTACK)  # attacks differ too much in what they leave
        add_if(heads, move, met & bit == 0)
        add_if(others, move, met & bit != 0)
        met |= bit
    found.count = 0
    for index in range(heads.count - 1, -1, -1):
        add_if(found, heads.moves[index], True)
    if found.count == 1:
        return 0

    best, promising = judge_moves(judge, net), 0
    for index in range(heads.count):
        is_close = judge.worth[best] - judge.worth[index] < _NEARLY_BEST * gap_unit(judge, best)
        promising |= is_close << family_of(found.moves[index])
    for index in range(others.count):
        add_if(found, others.moves[index], promising >> family_of(others.moves[index]) & 1 != 0)
    return judge_span(judge, net, heads.count, found.count)


@inline
def family_of(move: Move) -> int:
    """A number below FAMILIES, shared by the moves that do one thing with different cards."""
    kind, argument = kind_of(move), argument_of(move)
    if kind == TOKEN:
        return _TOKENS + (argument >> 1)
    if kind == DAGGER or kind == RISE_DAGGER:
        return (_DAGGERS if kind == DAGGER else _RISEN_DAGGERS) + argument
    return _BLOCKS + argument if kind == BLOCK else kind


@inline
def _unlikely_families(view: State, found: MoveList) -> int:
    """A bit for each. Every decision keeps `pass`, `steal` or `allow`."""
    own, other = player(view, view.mover), player(view, view.mover ^ 1)
    minor_ranks, unlikely = 1 << KING | 1 << QUEEN, 0
    if found.count > 1 and kind_of(found.moves[1]) == STEAL:  # it is listed right after `pass`
        wants_no_token = own.height > 1 and size(own.field) == 1
        unlikely |= 1 << PASS | minor_ranks * wants_no_token << _TOKENS
    if size(own.hand & ACES) == 1:
        targets = minor_ranks * (not has_triad(other)) | (other.height > _LOW_SHRINE) << SHRINE
        unlikely |= targets << _DAGGERS
    return unlikely
