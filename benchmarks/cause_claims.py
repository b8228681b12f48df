"""What each plain cause claims, told again from `Game.preview`, so that it can be checked."""

from itertools import combinations
from types import SimpleNamespace

from shrine_ai import Game, Move


def ranks(cards):
    return "".join(card[0] for card in cards)


def seen_from(table, seat):
    own, other = seat - 1, 2 - seat
    return SimpleNamespace(
        table=table,
        hand=table.hands[own],
        their_hand=table.hands[other],
        field=ranks(table.fields[own]),
        their_field=ranks(table.fields[other]),
        shrine=table.shrines[own],
        their_shrine=table.shrines[other],
        top=table.grave[-1] if table.grave else None,
    )


def after(view, move):
    move = Move.parse(str(move))
    preview = view.preview(move)
    seen = seen_from(preview.table, view.mover)
    seen.move, seen.kind, seen.use = move, move.kind, move.use or move.kind
    seen.wins, seen.loses = (preview.result == f"p{it}win" for it in (view.mover, 3 - view.mover))
    seen.is_sure = not preview.may_be_stopped
    seen.held = min(len(seen.hand) + (move.kind == "draw"), 7)
    seen.height = len(seen.shrine) + (move.kind == "heal")
    return seen


def actions_with(hand, field, shrine, their_shrine, their_field, rules):
    """The kinds of action of a hand, by new games in which its first card is drawn."""
    kinds = set()
    for drawn, *held in combinations(hand, min(len(hand), 8)) if hand else ():
        zones = {"hand1": held, "hand2": (), "field1": field, "field2": their_field}
        zones |= {"shrine1": shrine, "shrine2": their_shrine}
        fields = " ".join(f"{name} {','.join(cards) or '-'}" for name, cards in zones.items())
        game = Game.from_position(f"fen {fields} moves draw +{drawn}", rules)
        kinds |= {move.kind for move in game.legal_moves()}
    return kinds


def can_pay(hand, rank):
    return any(card[0] == rank and [it[1] for it in hand].count(card[1]) > 1 for card in hand)


def is_true(view, move, better, cause):
    """`view` is the mover's."""
    table, seat = view.table(), view.mover
    now, a, b, parts = seen_from(table, seat), after(view, move), after(view, better), cause.parts
    card, total = parts.get("card"), parts.get("total")

    def keeps(rank):
        return ranks(b.hand).count(rank) > ranks(a.hand).count(rank) < ranks(now.hand).count(rank)

    def can(kind, hand, side=seat - 1):
        zones = table.fields[side], table.shrines[side], table.shrines[1 - side]
        return kind in actions_with(hand, *zones, table.fields[1 - side], view.rules)

    def completes():
        return can(parts["action"], b.hand) and not can(parts["action"], a.hand)

    def triad(field):
        return set("KQJ") <= set(field)

    claims = {
        "wins": lambda: b.wins and b.is_sure and not (a.wins and a.is_sure),
        "loses": lambda: a.loses and not b.loses,
        "may_win": lambda: len(now.their_shrine) <= 2 and parts["better"] > parts["this"],
        "spares_last": lambda: b.wins and not a.wins,
        "spares_jack": lambda: (
            "J" in now.their_field and "J" in a.their_field and "J" not in b.their_field
        ),
        "allows_jack": lambda: "J" in a.their_field and "J" not in now.their_field + b.their_field,
        "loses_jack": lambda: "J" in now.field and "J" in b.field and "J" not in a.field,
        "makes_no_jack": lambda: "J" in b.field and "J" not in now.field + a.field,
        "skips_steal": lambda: b.kind == "steal" != a.kind,
        "takes": lambda: (a.kind, b.kind) == ("take", "draw"),
        "delays_dagger": lambda: (
            a.kind == "take" and "J" in now.their_field and can_pay(now.hand, "A")
        ),
        "delays_steal": lambda: a.kind == "take" and "J" in now.field and "J" not in table.spent,
        "delays_jack": lambda: a.kind == "take" and "J" not in now.field and can_pay(now.hand, "J"),
        "misses_ace": lambda: ranks(b.hand).count("A") > ranks(now.hand).count("A"),
        "misses_jack": lambda: ranks(b.hand).count("J") > ranks(now.hand).count("J"),
        "gives_ace": lambda: keeps("A") and a.top[0] == "A",
        "spends_dagger": lambda: keeps("A") and "J" in b.their_field,
        "spends_guard": lambda: keeps("A") and "J" in b.field,
        "spends_ace": lambda: keeps("A"),
        "spends_jack": lambda: keeps("J"),
        "cannot_pay": lambda: (
            card in a.hand and can_pay(b.hand, card[0]) and not can_pay(a.hand, card[0])
        ),
        "allows_prize": lambda: a.their_hand.count(card) > b.their_hand.count(card),
        "uncovered": lambda: a.top == now.top == card and len(b.table.grave) > len(table.grave),
        "leaves_prize": lambda: a.top == card and (b.top != card or b.table.turn == table.turn),
        "uncovers_prize": lambda: a.kind == "take" and a.top == card,
        "is_fizzled": lambda: a.move.cards and len(now.their_hand) >= 3,
        "covers_prize": lambda: b.top == card and (a.top != card or a.table.turn != b.table.turn),
        "leaves_weapon": lambda: a.top == card and can("attack", [card], 2 - seat),
        "no_ace_token": lambda: "A" in b.field and "A" not in a.field,
        "no_triad": lambda: triad(b.field) and not triad(a.field),
        "fewer_tokens": lambda: len(b.field) > len(a.field),
        "their_ace_token": lambda: "A" in a.their_field and "A" not in b.their_field,
        "their_triad": lambda: triad(a.their_field) and not triad(b.their_field),
        "their_tokens": lambda: len(a.their_field) > len(b.their_field),
        "weak_token": lambda: (
            parts["target"] in set(a.field) - set(now.field) and total == len(a.move.cards)
        ),
        "is_blocked": lambda: a.use == "attack" and now.their_field != "",
        "is_parried": lambda: a.use == "dagger" and not a.is_sure,
        "unguarded_jack": lambda: "J" in a.field and not can_pay(a.hand, "A") and keeps("J"),
        "lets_fail": lambda: table.phase == "counter" and a.kind == "allow",
        "spares_hand": lambda: (a.kind, b.kind) == ("allow", "fizzle") and len(now.their_hand) >= 3,
        "lets_through": lambda: table.phase == "reply" and a.kind == "allow" and b.is_sure,
        "loses_card": lambda: total == a.height < min(len(now.shrine), b.height),
        "misses_heal": lambda: total == a.height < b.height and b.height > len(now.shrine),
        "wastes_eighth": lambda: len(a.hand) > 7 and len(b.hand) < len(a.hand),
        "spares_shrine": lambda: total == len(b.their_shrine) < len(a.their_shrine),
        "exposes_top": lambda: a.shrine[-1] == card != b.shrine[-1],
        "costly_fizzle": lambda: table.phase == "reply" and total == len(a.move.cards),
        "costly_counter": lambda: table.phase == "counter" and total == len(a.move.cards),
        "too_few_cards": lambda: parts["this"] == a.held < 3 <= b.held == parts["better"],
        "spends_hand": lambda: parts["this"] == a.held < b.held == parts["better"],
        "misses_cards": lambda: b.kind == "take" and completes(),
        "breaks_up": completes,
    }
    return claims[cause.code.removeprefix("cause.")]()
