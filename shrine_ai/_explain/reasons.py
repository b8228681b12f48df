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
from shrine_ai._explain.vocabulary import COLOURS, RANK_NAMES, token_of, value
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.rules import Rules
from shrine_ai._game.table import Table

Cards = Sequence[str]


def reasons_of(game: Game, cards: Cards, say: Say) -> list[Phrase]:
    """Empty if some legal move uses exactly `cards`. The likeliest intent comes first."""
    table, mover, picked = game.table(), game.mover or 1, Counter(cards)
    if game.mover is None:
        raise IllegalMoveError(f"no cards can be played: {game._awaited()}")
    if not picked or not picked <= Counter(table.hands[mover - 1]):
        raise IllegalMoveError("pick one or more cards of your hand")
    fitting = [move for move in game.legal_moves() if picked <= Counter(move.cards)]
    if any(len(move.cards) == len(cards) for move in fitting):
        return []
    if table.phase == "start":
        return [say("why.draw_first", player=mover)]
    if table.phase == "action":
        # A move that would only spend the cards says nothing of what the player was trying.
        begun = {move.kind for move in fitting if _is_begun(move, picked)}
        by_kind = {
            "token": list(_token_or_dagger(cards, table, mover, say)),
            "resurrect": list(_group(cards, table, mover, say)),
            "heal": list(_heal(cards, table, mover, game.rules, say)),
            "attack": [_attack(cards, table, mover, say)],
        }
        if len(cards) > 2 and _suits_attack(cards, table, mover):
            by_kind = {"attack": by_kind["attack"]} | by_kind
        reasons = [
            reason
            for kind, found in by_kind.items()
            for reason in found
            if not begun or kind == "token" or kind in begun - {"resurrect"}
        ]
    elif table.action:
        reasons = list(_reply(cards, table, mover, game.rules, say))
    else:
        reasons = [say("why.one_discard")]
    return reasons + [say("why.incomplete")] * bool(fitting)


def _is_begun(move: Move, picked: Counter[str]) -> bool:
    if move.use:
        return picked.total() > 1
    return picked <= Counter(played_cards(move))


def _suits_attack(cards: Cards, table: Table, mover: int) -> bool:
    return all(card[1] != table.shrines[2 - mover][-1][1] for card in cards)


def _attack(cards: Cards, table: Table, mover: int, say: Say) -> Phrase:
    top = table.shrines[2 - mover][-1]
    if top[0] == "A":
        return say("why.attack_ace", card=top, player=3 - mover)
    if not _suits_attack(cards, table, mover):
        return say("why.attack_colour", card=top, colour="black" if top[1] == "r" else "red")
    code = "why.attack_total" + "_king" * bool(token_of(table.fields[mover - 1], "K"))
    return say(code, card=top, total=value(top), picked=sum(map(value, cards)), player=mover)


def _heal(cards: Cards, table: Table, mover: int, rules: Rules, say: Say) -> Iterator[Phrase]:
    shrine, field = table.shrines[mover - 1], table.fields[mover - 1]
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
            code + "_queen" * bool(token_of(field, "Q")),
            player=mover,
            card=top,
            colour=COLOURS[top[1]],
            total=value(top),
            picked=sum(map(value, cards)),
        )


def _token_or_dagger(cards: Cards, table: Table, mover: int, say: Say) -> Iterator[Phrase]:
    if len(cards) > 2:
        return
    for card in dict.fromkeys(card for card in cards if card[0] in RANK_NAMES):
        if card[0] != "A" and token_of(table.fields[mover - 1], card[0]):
            yield say("why.token_held", player=mover, target=card[0])
        else:
            code = "why.dagger_cost" if card[0] == "A" else "why.token_cost"
            yield say(code, card=card, colour=COLOURS[card[1]])


def _group(cards: Cards, table: Table, mover: int, say: Say) -> Iterator[Phrase]:
    if len(cards) < 3:
        return
    if len(cards) == 3 and len({card[0] for card in cards}) == 1:
        yield say("why.triplet_no_tokens", player=3 - mover)
    elif not any(map(_is_run, combinations(cards, 3))):
        yield say("why.no_run")
    elif not table.grave:
        yield say("why.empty_grave")
    else:
        code = "why.risen_no_use" if len(cards) == 3 else "why.risen_no_attack"
        yield say(code, card=table.grave[-1])


def _reply(cards: Cards, table: Table, mover: int, rules: Rules, say: Say) -> Iterator[Phrase]:
    assert table.action is not None
    if table.phase == "reply" and len(cards) <= 2:
        threat, ace = table.action.use or table.action.kind, token_of(cards, "A")
        if threat == "dagger" and ace:
            yield say("why.parry_cost", card=ace, colour=COLOURS[ace[1]])
        elif threat == "dagger":
            yield say("why.parry_ace")
        elif ace:
            yield say("why.parry_no_dagger")
        if threat == "attack":
            yield say("why.block_by_token", player=mover)
    yield say(f"why.{'fizzle' if table.phase == 'reply' else 'counter'}_{rules.fizzle}")


def _is_run(cards: Cards) -> bool:
    try:
        Move.parse(f"resurrect:{','.join(cards)}/heal")
    except IllegalMoveError:
        return False
    return True
