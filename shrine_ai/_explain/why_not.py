"""Why some picked cards are no move.

Only `legal_moves` says whether they are one. When they are not, this names what the moves that
they resemble would need; a wrong guess here can cost a helpful sentence, but never a move.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from shrine_ai._base.errors import IllegalMoveError
from shrine_ai._explain.phrases import Phrase, Say
from shrine_ai._explain.steps import played_cards
from shrine_ai._explain.vocabulary import token_of, value
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.rules import Rules
from shrine_ai._game.table import Table

Cards = Sequence[str]

_COLOURS = {"b": "black", "r": "red"}
_OTHER_COLOURS = {"b": "red", "r": "black"}
_TOKEN_RANKS = "AKQJ"


def why_not(game: Game, cards: Cards, say: Say) -> list[Phrase]:
    """Empty if some legal move uses exactly `cards`. The likeliest intent comes first."""
    table, mover, picked = game.table(), game.mover or 1, Counter(cards)
    if game.mover is None:
        raise IllegalMoveError(f"no cards can be played: {game.awaited}")
    if not picked or not picked <= Counter(table.hands[mover - 1]):
        raise IllegalMoveError("pick one or more cards of your hand")
    fitting = [move for move in game.legal_moves() if picked <= Counter(move.cards)]
    if any(len(move.cards) == len(cards) for move in fitting):
        return []
    if table.phase == "start":
        return [say("why.draw_first" if table.grave else "why.draw_only", player=mover)]
    if table.phase == "action":
        reasons = _no_action(cards, fitting, game, mover, say)
    elif table.action:
        reasons = list(_reply(cards, table, mover, game.rules, say))
    else:
        reasons = [say("why.one_discard")]
    return reasons + [say("why.incomplete")] * bool(fitting)


def _no_action(cards: Cards, fitting: list[Move], game: Game, mover: int, say: Say) -> list[Phrase]:
    # A move that would only spend the cards says nothing of what the player was trying.
    table, begun = game.table(), {move.kind for move in fitting if _is_begun(move, cards)}
    reasons = list(_token_or_dagger(cards, table, mover, say))
    rests = list(_beside_runs(cards))
    if rests:
        reasons.append(_resurrection(rests, table, mover, say))
    elif not begun:
        reasons += _group(cards, mover, say)
    if not begun or "heal" in begun:
        reasons += _heal(cards, table, mover, game.rules, say)

    is_sum = _suits_attack(cards, table, mover) and not (len(cards) == 1 and "token" in begun)
    if is_sum or "attack" in begun or not (begun or (rests and table.grave)):
        is_first = is_sum and len(cards) > 2 and not (rests and table.grave)
        reasons.insert(0 if is_first else len(reasons), _attack(cards, table, mover, say))
    return reasons


def _is_begun(move: Move, cards: Cards) -> bool:
    return len(cards) > 1 if move.use else Counter(cards) <= Counter(played_cards(move))


def _suits_attack(cards: Cards, table: Table, mover: int) -> bool:
    return all(card[1] != table.shrines[2 - mover][-1][1] for card in cards)


def _by_power(table: Table, mover: int, rank: str, suffix: str) -> str:
    """The ending of the code that mentions a token's power, if that can still be used."""
    return suffix * bool(token_of(table.fields[mover - 1], rank) and rank not in table.spent)


def _attack(cards: Cards, table: Table, mover: int, say: Say) -> Phrase:
    top = table.shrines[2 - mover][-1]
    if top[0] == "A":
        return say("why.attack_ace", card=top, player=3 - mover)
    if not _suits_attack(cards, table, mover):
        return say("why.attack_colour", card=top, colour=_OTHER_COLOURS[top[1]])
    code = "why.attack_total" + _by_power(table, mover, "K", "_king")
    return say(code, card=top, total=value(top), picked=_total(cards), player=mover)


def _heal(cards: Cards, table: Table, mover: int, rules: Rules, say: Say) -> Iterator[Phrase]:
    shrine = table.shrines[mover - 1]
    top = shrine[-1]
    if rules.heal == "sum":
        code, resembles = "why.heal_total", all(card[1] == top[1] for card in cards)
    else:
        ranks = [card[0] for card in cards]
        code, resembles = "why.heal_pair", ranks in ([top[0]], [ranks[0]] * 2)
    if not resembles:
        return
    if top[0] == "A":
        yield say("why.heal_ace", player=mover)
    elif len(shrine) >= table.shrine_limits[mover - 1]:
        yield say("why.heal_full", player=mover, total=len(shrine))
    else:
        yield say(
            code + _by_power(table, mover, "Q", "_queen"),
            player=mover,
            card=top,
            colour=_COLOURS[top[1]],
            total=value(top),
            picked=_total(cards),
        )


def _token_or_dagger(cards: Cards, table: Table, mover: int, say: Say) -> Iterator[Phrase]:
    if len(cards) > 2:
        return
    for rank, card in {card[0]: card for card in cards if card[0] in _TOKEN_RANKS}.items():
        if rank != "A" and token_of(table.fields[mover - 1], rank):
            yield say("why.token_held", player=mover, target=rank)
        else:
            code = "why.dagger_cost" if rank == "A" else "why.token_cost"
            yield say(code, card=card, colour=_COLOURS[card[1]])


def _group(cards: Cards, mover: int, say: Say) -> Iterator[Phrase]:
    if len(cards) == 3 and len({card[0] for card in cards}) == 1:
        yield say("why.triplet_no_tokens", player=3 - mover)
    elif len(cards) >= 3:
        yield say("why.no_run")


def _resurrection(rests: list[Cards], table: Table, mover: int, say: Say) -> Phrase:
    """`rests` are the cards that are left to attack with, for each run among those picked."""
    if not table.grave:
        return say("why.empty_grave")
    risen, top = table.grave[-1], table.shrines[2 - mover][-1]
    if top[0] != "A" and not _suits_attack([risen], table, mover):
        return say("why.risen_no_attack" if rests[0] else "why.risen_no_use", card=risen)
    suiting = [(risen, *rest) for rest in rests if _suits_attack(rest, table, mover)]
    cards = min(suiting, key=lambda each: abs(_total(each) - value(top)), default=())
    if top[0] == "A":
        code = "why.risen_pair"
    elif len(cards) > 1:
        code = "why.risen_total" + _by_power(table, mover, "K", "_king")
    else:
        code = "why.risen_alone" if cards else "why.risen_colour"
    sums = {"cards": cards, "picked": _total(cards), "total": value(top)}
    return say(code, card=risen, aim=top, colour=_COLOURS[risen[1]], player=mover, **sums)


def _reply(cards: Cards, table: Table, mover: int, rules: Rules, say: Say) -> Iterator[Phrase]:
    assert table.action is not None
    if table.phase == "reply" and len(cards) <= 2:
        threat, ace = table.action.use or table.action.kind, token_of(cards, "A")
        if threat == "dagger" and ace:
            yield say("why.parry_cost", card=ace, colour=_COLOURS[ace[1]])
        elif threat == "dagger":
            yield say("why.parry_ace")
        elif ace:
            yield say("why.parry_no_dagger")
        if threat == "attack":
            yield say("why.block_by_token", player=mover)
    yield say(f"why.{'fizzle' if table.phase == 'reply' else 'counter'}_{rules.fizzle}")


def _beside_runs(cards: Cards) -> Iterator[Cards]:
    for run in combinations(cards, 3):
        try:
            Move.parse(f"resurrect:{','.join(run)}/heal")
        except IllegalMoveError:
            continue
        yield list((Counter(cards) - Counter(run)).elements())


def _total(cards: Cards) -> int:
    return sum(map(value, cards))
