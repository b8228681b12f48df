"""Plain causes: what a player can see at once of two moves. Each is true by the rules alone."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.coach.answers import invites
from shrine_ai._kernels.coach.cases import Case, suggest
from shrine_ai._kernels.coach.differences import (
    ACES_HELD,
    ATTACKING,
    BOTH,
    FIZZLING,
    HAND,
    JACK_TOKEN,
    JACKS_HELD,
    SHRINES,
    STEALS,
    THEIR,
    TOKENS,
    WINS_AT_ONCE,
    add_figures,
    sure_gain,
)
from shrine_ai._kernels.coach.futures import Futures
from shrine_ai._kernels.coach.prospects import Prospect, actions_with, is_payable, use_of
from shrine_ai._kernels.core import moves
from shrine_ai._kernels.core.cards import ACES, JACK, JACKS, NO_CARD, first, one, size, without
from shrine_ai._kernels.core.moves import cards_of, encode, kind_of
from shrine_ai._kernels.core.state import (
    COUNTER,
    HAND_LIMIT,
    Player,
    can_fizzle,
    has_triad,
    player,
    top_card,
)
from shrine_ai._kernels.words.titles import LOSS, WIN

_PRIZES = ACES | JACKS
_OF_JACKS, _OF_ACES = (JACK_TOKEN | JACKS_HELD) * BOTH, ACES_HELD * BOTH
_OF_CARDS = HAND | FIZZLING


@compact
def find_cause(case: Case, futures: Futures) -> int:
    """Says it, if there is one. Returns the topics of which a difference is worth adding."""
    this, better = case.this, case.better
    if better.ending == WIN and not better.may_be_stopped:
        if this.ending != WIN or this.may_be_stopped:
            suggest(case, "wins", 0, "")
    elif this.ending == LOSS and better.ending != LOSS:
        suggest(case, "loses", 0, "")
    elif sure_gain(futures, WINS_AT_ONCE):
        suggest(case, "may_win", 0, "")
        add_figures(case.said, futures, WINS_AT_ONCE)
    elif better.ending == WIN and this.ending != WIN:
        suggest(case, "spares_last", 0, "")
        return SHRINES * BOTH | (_OF_CARDS | TOKENS) * THEIR
    if case.said.count or this.move == better.move:
        return 0
    _of_jacks(case)
    _of_prizes_held(case)
    _of_the_graveyard(case)
    _of_tokens(case)
    _of_shrines(case, futures)
    _of_answers(case, futures)
    _of_the_hand(case)
    # That an attack or a fizzle is gone once it has been made teaches nothing.
    use = use_of(this.move)
    circular = ATTACKING if use == moves.ATTACK else FIZZLING if use == moves.FIZZLE else 0
    # And the size of the other hand only puzzles, unless the better move is aimed at it.
    is_aimed = kind_of(better.move) in (moves.STEAL, moves.FIZZLE)
    return ~(circular | (0 if is_aimed else _OF_CARDS * THEIR))


@compact
def _of_jacks(case: Case) -> None:
    """A Jack in the field is the point of all the Aces and Jacks that are held."""
    this, better = case.this, case.better
    own, other = player(case.now, case.now.mover), player(case.now, case.now.mover ^ 1)
    if this.other.field & JACKS and not better.other.field & JACKS:
        cause = "spares_jack" if other.field & JACKS else "allows_jack"
        suggest(case, cause, _OF_JACKS | _OF_ACES, "")
    if better.own.field & JACKS and not this.own.field & JACKS:
        cause = "loses_jack" if own.field & JACKS else "makes_no_jack"
        suggest(case, cause, _OF_JACKS | _OF_ACES, "")
    if kind_of(better.move) == moves.STEAL:
        suggest(case, "skips_steal", STEALS | _OF_CARDS * BOTH | _OF_JACKS | _OF_ACES, "")
    if kind_of(this.move) == moves.TAKE:
        cause, topics = "takes", 0
        if not case.now.second_round:
            if other.field & JACKS and is_payable(own.hand, ACES):
                cause, topics = "delays_dagger", JACK_TOKEN * THEIR
            elif own.field & JACKS and other.held >= 2:
                cause, topics = "delays_steal", STEALS | _OF_CARDS * THEIR
            elif not own.field & JACKS and is_payable(own.hand, JACKS):
                cause, topics = "delays_jack", JACK_TOKEN
        suggest(case, cause, topics, "")


@compact
def _of_prizes_held(case: Case) -> None:
    this, better, own = case.this, case.better, player(case.now, case.now.mover)
    kept, given = (
        without(better.own.hand, this.own.hand),
        without(this.other.hand, better.other.hand),
    )
    gained = without(better.own.hand, own.hand) & kept & _PRIZES
    if gained:
        cause = "misses_ace" if gained & ACES else "misses_jack"
        suggest(case, cause, _OF_ACES | _OF_JACKS, "card", first(gained))
    elif size(better.own.hand & ACES) > size(this.own.hand & ACES):
        if _offers(this, False) & kept & ACES:
            suggest(case, "gives_ace", _OF_ACES | JACK_TOKEN * BOTH, "")
        elif better.other.field & this.other.field & JACKS:
            suggest(case, "spends_dagger", ACES_HELD | JACK_TOKEN * THEIR, "")
        elif better.own.field & this.own.field & JACKS:
            suggest(case, "spends_guard", ACES_HELD | JACK_TOKEN, "")
        else:
            suggest(case, "spends_ace", ACES_HELD | JACK_TOKEN * BOTH, "")
    new_jacks = size(this.own.field & ~own.field & JACKS)
    if not gained and size(better.own.hand & JACKS) > size(this.own.hand & JACKS) + new_jacks:
        suggest(case, "spends_jack", JACKS_HELD | JACK_TOKEN, "")
    for prizes in (ACES, JACKS):
        held = this.own.hand & prizes
        if held and is_payable(better.own.hand, prizes) and not is_payable(this.own.hand, prizes):
            topics = JACK_TOKEN * BOTH
            suggest(case, "cannot_pay", topics, "card colour", first(held), first(held))
    if given & _PRIZES:
        suggest(case, "allows_prize", _OF_ACES | _OF_JACKS, "card", first(given))


@compact
def _of_the_graveyard(case: Case) -> None:
    this, better, now = case.this, case.better, case.now
    theirs, ours = _offers(this, False), _offers(better, True)
    if theirs & _PRIZES and not _offers(better, False) & _PRIZES:
        cause = "uncovers_prize" if kind_of(this.move) == moves.TAKE else "leaves_prize"
        if this.grave == now.grave and better.grave > now.grave:
            cause = "uncovered"
        topics = ACES_HELD * THEIR if theirs & ACES else (JACK_TOKEN | JACKS_HELD) * THEIR
        suggest(case, cause, topics, "card", this.on_offer)
    if ours & _PRIZES and not _offers(this, True) & _PRIZES:
        topics = ACES_HELD if ours & ACES else JACK_TOKEN | JACKS_HELD
        suggest(case, "covers_prize", topics, "card", better.on_offer)
    is_weapon = actions_with(now, now.mover ^ 1, theirs) >> moves.ATTACK & 1
    is_same_top = this.own.shrine == player(now, now.mover).shrine
    if is_weapon and is_same_top and this.on_offer != better.on_offer:
        topics = SHRINES | ATTACKING * THEIR
        suggest(case, "leaves_weapon", topics, "card aim", this.on_offer, top_card(this.own))


@compact
def _of_tokens(case: Case) -> None:
    this, better = case.this, case.better
    if better.own.field & ACES and not this.own.field & ACES:
        suggest(case, "no_ace_token", TOKENS | STEALS | SHRINES * BOTH, "")
    elif has_triad(better.own) and not has_triad(this.own):
        suggest(case, "no_triad", TOKENS | SHRINES, "")
    elif _has_more_tokens(better.own, this.own):
        suggest(case, "fewer_tokens", TOKENS | SHRINES, "")
    if this.other.field & ACES and not better.other.field & ACES:
        suggest(case, "their_ace_token", (TOKENS | STEALS) * THEIR | SHRINES * BOTH, "")
    elif has_triad(this.other) and not has_triad(better.other):
        suggest(case, "their_triad", (TOKENS | SHRINES) * THEIR, "")
    elif _has_more_tokens(this.other, better.other):
        suggest(case, "their_tokens", (TOKENS | SHRINES) * THEIR, "")
    court = this.own.field & ~player(case.now, case.now.mover).field & ~_PRIZES
    if (
        court
        and use_of(this.move) == moves.TOKEN
        and not has_triad(this.own)
        and better.own.held > this.own.held
    ):
        spent = size(cards_of(this.move))
        suggest(case, "weak_token", _OF_CARDS, "target total", first(court) >> 1, spent)


@compact
def _of_answers(case: Case, futures: Futures) -> None:
    this, better, action = case.this, case.better, case.now.action
    if invites(futures, encode(moves.BLOCK, 0, 0)):
        suggest(case, "is_blocked", _OF_CARDS | ATTACKING, "")
    if invites(futures, encode(moves.PARRY, 0, 0)):
        suggest(case, "is_parried", _OF_CARDS | ACES_HELD, "")
    is_costly = kind_of(this.move) >= moves.ATTACK
    if is_costly and invites(futures, encode(moves.FIZZLE, 0, 0)):
        suggest(case, "is_fizzled", JACKS_HELD | JACK_TOKEN | _OF_CARDS, "")
    is_new_jack = is_costly and this.own.field & ~better.own.field & JACKS != 0
    is_bare = is_new_jack and not is_payable(this.own.hand, ACES)
    if is_bare and invites(futures, encode(moves.DAGGER, JACK, 0)):
        suggest(case, "unguarded_jack", JACKS_HELD | JACK_TOKEN | _OF_CARDS, "")
    if kind_of(this.move) == moves.ALLOW:
        topics = _OF_CARDS * THEIR | STEALS * BOTH
        if case.now.phase == COUNTER:
            suggest(case, "lets_fail", topics, "action", action)
        elif kind_of(better.move) == moves.FIZZLE and better.may_be_stopped:
            suggest(case, "spares_hand", topics, "action", action)
        else:
            suggest(case, "lets_through", 0, "action", action)


@compact
def _of_shrines(case: Case, futures: Futures) -> None:
    this, better, own = case.this, case.better, player(case.now, case.now.mover)
    if this.own.height < better.own.height:
        cause = "loses_card" if this.own.height < own.height else "misses_heal"
        suggest(case, cause, SHRINES * BOTH, "total", this.own.height)
    if kind_of(this.move) == moves.PASS and own.held > HAND_LIMIT and cards_of(better.move):
        suggest(case, "wastes_eighth", SHRINES * THEIR | TOKENS, "")
    if better.other.height < this.other.height:
        suggest(case, "spares_shrine", SHRINES * BOTH, "total", better.other.height)
    top = top_card(this.own)
    is_new_top = this.own.height > this.own.face_down and this.own.shrine != own.shrine
    if is_new_top and top != top_card(better.own) and invites(futures, encode(moves.ATTACK, 0, 0)):
        suggest(case, "exposes_top", SHRINES * BOTH | ATTACKING * THEIR, "card", top)


@compact
def _of_the_hand(case: Case) -> None:
    this, better, now = case.this, case.better, case.now
    held, kept, spent = this.own.held, better.own.held, size(cards_of(this.move))
    if kind_of(this.move) == moves.FIZZLE:
        if held < kept:
            cause = "costly_counter" if now.phase == COUNTER else "costly_fizzle"
            suggest(case, cause, _OF_CARDS, "total action", spent, now.action)
        return
    if can_fizzle(better.own) and not can_fizzle(this.own):
        suggest(case, "too_few_cards", FIZZLING, "this better", held, kept)
    if held < kept:
        suggest(case, "spends_hand", HAND, "this better", held, kept)
    lost = actions_with(now, now.mover, better.own.hand) & ~(1 << kind_of(this.move))
    lost &= ~actions_with(now, now.mover, this.own.hand)
    for kind in (moves.ATTACK, moves.QUAD, moves.TRIPLET, moves.HEAL):
        if lost >> kind & 1 and this.other.shrine == better.other.shrine:
            cause = "misses_cards" if kind_of(better.move) == moves.TAKE else "breaks_up"
            topics = ATTACKING * (kind == moves.ATTACK)
            suggest(case, cause, topics, "action", encode(kind, 0, 0))


@compact
def _has_more_tokens(owner: Player, other: Player) -> bool:
    """Beside a Jack, which is a cause of its own."""
    has_more = size(owner.field) > size(other.field)
    return has_more and size(owner.field & ~JACKS) > size(other.field & ~JACKS)


@compact
def _offers(prospect: Prospect, to_mover: bool) -> int:
    """The card that it leaves that side to take, as a group."""
    is_there = prospect.on_offer != NO_CARD and prospect.is_ours_next == to_mover
    return one(prospect.on_offer) if is_there else 0
