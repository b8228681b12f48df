"""The same game as in the browser, with numbered moves."""

import sys

from shrine_ai._base.console import chance, say
from shrine_ai._base.numbers import whole_number
from shrine_ai._engine.engine import Engine
from shrine_ai._explain.offers import Offer
from shrine_ai._explain.vocabulary import listed, show
from shrine_ai._game.table import Table
from shrine_ai._gui.host import Host
from shrine_ai._review.analysis import HINT_MOVETIME, ranked

_COMMANDS = "hint, odds, undo, resign or quit"
_LONGEST_ENTRY = 1000
_STEPS_RECALLED = 6
_ZONES = {"hand": "Engine's hand", "deck": "Deck", "buried": "Face down"}


def play_in_terminal(host: Host, adviser: Engine) -> None:
    session = host.session
    say("Empty the engine's shrine to win. ♥ is any red card and ♠ any black one.")
    say(f"SHA-256 of the seed: {session.commitment}")
    told = max(0, len(session.log) - _STEPS_RECALLED)
    while True:
        for line in session.log[told:]:
            say(f"  {line}")
        told = len(session.log)
        if session.next == "none":
            break
        if session.next == "engine":
            host.advance(host.revision)
        elif not _decide(host, adviser):
            break
    if ending := session.outcome():
        say(f"\n{ending}\nThe seed was {session.seed}.")
    say(host.warning or f"The game is saved in {host.saved_games.path(host.game_id)}")


def _decide(host: Host, adviser: Engine) -> bool:
    """Asks until the game changes. False if the player leaves instead."""
    view, seat = host.session.view, host.session.seat - 1
    moves, prompt = host.session.words.offers(view), host.session.words.prompt(view)
    say(f"\n{_picture(view.table(), seat)}\n{host.warning or ''}\n{prompt}")
    for index, offer in enumerate(moves):
        say(f"{index + 1:4}. {offer.title}. {offer.effect}")
    while (entry := _read_entry()) not in (None, "q", "quit", "exit"):
        number = whole_number(entry.rstrip("."))
        if entry in ("h", "hint"):
            _hint(host, adviser, moves)
        elif entry in ("o", "odds"):
            _odds(host, adviser)
        elif entry in ("u", "undo") and not host.session.can_undo:
            say("There is no move to take back.")
        elif entry in ("u", "undo", "resign") or (number and 1 <= number <= len(moves)):
            with host.changing(host.revision) as session:
                if number:
                    session.play(moves[number - 1].move, "you")
                elif entry == "resign":
                    session.resign()
                else:
                    session.undo()
            return True
        else:
            say(f"Type a number from 1 to {len(moves)}, or {_COMMANDS}.")
    return False


def _read_entry() -> str | None:
    """None at the end of input or on Ctrl-C."""
    say(f"Your move (a number, {_COMMANDS}): ", end="")
    try:
        line = rest = sys.stdin.buffer.readline(_LONGEST_ENTRY)
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_LONGEST_ENTRY)
    except KeyboardInterrupt:
        line = b""
    if not line or not sys.stdin.isatty():
        say()
    return line.decode("utf-8-sig", "replace").strip().lower() if line else None


def _picture(table: Table, seat: int) -> str:
    def cards(pile: tuple[str, ...]) -> str:
        return " ".join("##" if card == "?" else show(card) for card in pile) or "-"

    def side(name: str, index: int) -> str:
        field = cards(table.fields[index]) + " (Triad)" * table.triads[index]
        return (
            f"{name:7} shrine {cards(table.shrines[index])}   field {field}\n"
            f"{'':7} hand   {cards(table.hands[index])}"
        )

    grave = f"{len(table.grave)}, top {show(table.grave[-1])}" if table.grave else "empty"
    middle = f"Turn {table.turn:<2} deck {table.deck_size}   graveyard {grave}"
    if table.table:
        middle += f"   played {listed(table.table)}"
    return "\n".join((side("Engine", 1 - seat), middle, side("You", seat)))


def _hint(host: Host, adviser: Engine, moves: list[Offer]) -> None:
    view = host.session.view
    numbers = {offer.move: number for number, offer in enumerate(moves, 1)}
    for line in ranked(view, adviser.search(view, movetime=HINT_MOVETIME)):
        say(f"{numbers[line.move]:4}. {chance(line.winrate, line.margin)}  {line.text}")


def _odds(host: Host, adviser: Engine) -> None:
    for zone, name in _ZONES.items():
        means = sorted(adviser.odds(host.session.view, zone).items(), key=lambda pair: -pair[1])
        say(f"{name}: " + (", ".join(f"{show(card)} {mean:.2f}" for card, mean in means) or "-"))
