"""A readable snapshot of the table."""

from dataclasses import dataclass

from shrine_ai._base.public import public
from shrine_ai._game.cards import CARD_NAMES, RANK_NAMES, group_of, names_of
from shrine_ai._game.move import Move, move_of
from shrine_ai._seam.playing import COUNTER, OVER, REPLY, Player, State, is_triad, shrine_limit

Pile = tuple[str, ...]

# In the order of the core's phases: each one's name, and what it waits for from its player.
_PHASES = {
    "start": "{} must draw or take",
    "action": "{} must choose an action",
    "reply": "{} must reply to {}",
    "counter": "{} must answer the fizzle of {}",
    "steal_discard": "{} must discard after stealing",
    "limit_discard": "{} must discard down to seven",
    "match_discard": "{} must discard for Balance",
    "draw_card": "the card that {} draws is due",
    "match_draw": "the card that {} draws for Balance is due",
    "heal_card": "the card that heals {} is due",
    "replace_joker": "the card that replaces the Joker on {}'s shrine is due",
    "match_add": "the card that Balance adds to {}'s shrine is due",
    "turn_up": "the card turned up on {}'s shrine is due",
    "match_turn_up": "the card that Balance turns up on {}'s shrine is due",
    "steal_card": "the card that {} steals is due",
    "search_deck": "the token that {} seeks in the deck is due",
    "over": "the game is over",
}
PHASES = tuple(_PHASES)


@public
@dataclass(frozen=True, slots=True)
class Table:
    """Where the cards lie, with "?" for an unseen one. Each pair is player 1's, then player 2's.

    Shrines and the graveyard run from bottom to top, and all else is in card order.
    """

    hands: tuple[Pile, Pile]
    shrines: tuple[Pile, Pile]
    fields: tuple[Pile, Pile]
    grave: Pile
    table: Pile
    deck_size: int
    turn: int
    phase: str
    action: Move | None  # the action that awaits a reply or a counter
    spent: tuple[str, ...] = ()  # the tokens, of K, Q and J, whose power this turn has used up

    @property
    def triads(self) -> tuple[bool, ...]:
        """Whether each field holds a Triad."""
        return tuple(is_triad(group_of(field)) for field in self.fields)

    @property
    def shrine_limits(self) -> tuple[int, ...]:
        """The most cards that each shrine may be healed to."""
        return tuple(shrine_limit(group_of(field)) for field in self.fields)

    def __str__(self) -> str:
        pairs = {"hand": self.hands, "shrine": self.shrines, "field": self.fields}
        zones = {f"{name}{seat + 1}": pairs[name][seat] for name in pairs for seat in range(2)}
        zones["grave"] = self.grave
        text = " ".join(f"{name} {','.join(cards) or '-'}" for name, cards in zones.items())
        return f"{text} turn {self.turn}" + (f" table {','.join(self.table)}" if self.table else "")


def snapshot(state: State) -> Table:
    first, second = state["players"]
    layers = state["layers"][: state["layer_count"]].tolist()
    phase, spent = int(state["phase"]), int(state["spent"])
    return Table(
        hands=(_hand(first), _hand(second)),
        shrines=(_shrine(first), _shrine(second)),
        fields=(names_of(int(first["field"])), names_of(int(second["field"]))),
        grave=tuple(name for layer in layers for name in names_of(layer)),
        table=names_of(int(state["table"])),
        deck_size=int(state["deck_size"]),
        turn=int(state["turn"]),
        phase=PHASES[phase],
        action=move_of(int(state["action"])) if phase in (REPLY, COUNTER) else None,
        spent=tuple(name for rank, name in enumerate(RANK_NAMES[:4]) if spent >> rank & 1),
    )


def result_of(state: State) -> str | None:
    return ("p1win", "p2win", "draw")[state["winner"]] if state["phase"] == OVER else None


def describe_phase(state: State) -> str:
    action = move_of(int(state["action"]))
    return _PHASES[PHASES[state["phase"]]].format(f"p{state['mover'] + 1}", action)


def _hand(owner: Player) -> Pile:
    known = names_of(int(owner["hand"]))
    return known + ("?",) * (int(owner["held"]) - len(known))


def _shrine(owner: Player) -> Pile:
    return tuple(CARD_NAMES[card] for card in int(owner["shrine"]).to_bytes(int(owner["height"])))
