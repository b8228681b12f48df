"""The same game as in the browser, with numbered moves."""

import sys
from functools import partial

from shrine_ai import Engine, Offer, ShrineError, Table, analyse
from shrine_ai._base.console import chance, say
from shrine_ai._base.numbers import whole_number
from shrine_ai._explain.vocabulary import listed, sentence, show
from shrine_ai._gui.autoplay import Autoplay
from shrine_ai._gui.host import Host
from shrine_ai._review.analysis import HINT_MOVETIME

_COMMANDS = "hint, odds, why CARDS, undo, auto, resign or quit"
_LONGEST_ENTRY = 1000
_STEPS_RECALLED = 6
_ZONES = {"hand": "Engine's hand", "deck": "Deck", "buried": "Face down"}
_ENDINGS = {"win": " [WINS]", "loss": " [LOSES THE GAME]", "draw": " [DRAWS]", None: ""}
_AUTO = {
    True: "Auto is on: the table draws, and allows takes and steals, unless the choice may matter.",
    False: "Auto is off: every choice is yours.",
}


def play_in_terminal(host: Host, adviser: Engine, auto: bool = False) -> None:
    session, autoplay = host.session, Autoplay(adviser, auto, auto)
    say(host.setting(session))
    say("Empty the engine's shrine to win. ♥ is any red card and ♠ any black one.")
    say(
        "One secret number, the seed, has fixed the cards. It is shown when the game ends, and this"
    )
    say("fingerprint proves that it was not swapped meanwhile.")
    say(f"SHA-256 of the seed: {session.commitment}")
    told = max(0, len(session.steps) - _STEPS_RECALLED)
    while True:
        for step in session.steps[told:]:
            say(f"  {step.text}")
        for phrase in session.words.balance(session.steps, told):
            say(f"  * {phrase.text}")
        told = len(session.steps)
        if session.next == "none":
            break
        if session.next == "engine":
            host.advance(host.revision, host.opponent.pace if autoplay.draw else None, autoplay)
        elif changed := _decide(host, autoplay):
            autoplay = changed
        else:
            break
    if ending := session.outcome():
        say(f"\n{ending}\nThe seed was {session.seed}.")
        say(f"To confirm the fingerprint, run: printf %s {session.seed} | sha256sum")
    say(host.current.warning or f"The game is saved in {host.current.shelf.path(host.game_id)}")


def _decide(host: Host, autoplay: Autoplay) -> Autoplay | None:
    """Asks until the game changes, and returns the settings. None if the player leaves instead."""
    session, adviser = host.session, autoplay.adviser
    view, moves = session.view, session.words.offers(session.view)
    say(f"\n{_picture(view.table(), session.seat - 1)}\n{host.current.warning or ''}")
    say("Choose an action." if view.table().phase == "action" else str(session.words.prompt(view)))
    for number, offer in enumerate(moves, 1):
        say(f"{number:4}. {offer.title}{_ENDINGS[offer.ends]}. {offer.effect}")
    if session.engine_resigns:
        say("The engine offers to resign. Type accept to win now, or make a move to play on.")
    changes = {"resign": session.resign, "u": session.undo, "undo": session.undo}
    if session.engine_resigns:
        changes["accept"] = partial(session.answer_resignation, accept=True)
    _drop_typed_ahead()
    while (entry := _read_entry()) not in (None, "q", "quit", "exit"):
        choice = whole_number(entry.rstrip("."))
        if entry in ("h", "hint"):
            _hint(host, adviser, moves)
        elif entry in ("o", "odds"):
            _odds(host, adviser)
        elif entry.split()[:1] == ["why"]:
            _why(host, entry.removeprefix("why"))
        elif entry == "auto":
            autoplay = Autoplay(adviser, not autoplay.draw, not autoplay.draw)
            say(_AUTO[autoplay.draw])
        elif entry in ("u", "undo") and not session.can_undo:
            say("There is no move to take back.")
        elif entry in changes:
            with host.changing(host.revision):
                changes[entry]()
            return autoplay
        elif choice and 1 <= choice <= len(moves):
            with host.changing(host.revision):
                if session.engine_resigns:
                    session.answer_resignation(accept=False)
                session.play(moves[choice - 1].move, "you", autoplay)
            return autoplay
        else:
            say(f"Type a number from 1 to {len(moves)}, or {_COMMANDS}.")
    return None


def _drop_typed_ahead() -> None:
    """An entry typed before the moves were shown would play whichever got its number."""
    if not sys.stdin.isatty():
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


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
    lines = analyse(view, adviser, movetime=HINT_MOVETIME)
    say("Your winning chance after each move, best first:")
    for rank, line in enumerate(lines):
        mark = "=" if rank and not line.worse else " "
        say(f"{numbers[line.move]:4}.{mark} {chance(line.winrate, line.margin)}  {line.text}")
    if any(not line.worse for line in lines[1:]):
        say("= marks a move that is too close to the best to tell apart.")


def _why(host: Host, cards: str) -> None:
    try:
        reasons = host.session.words.why_not(host.session.view, cards)
    except ShrineError as error:
        say(f"{sentence(str(error))} Type it like: why 5s 4s")
        return
    if reasons and reasons[0].code != "why.incomplete":
        say("\n".join(map(str, reasons)))
    else:
        say(
            "Those cards are part of a move in the list."
            if reasons
            else "That is a move in the list."
        )


def _odds(host: Host, adviser: Engine) -> None:
    say("How many of each card to expect: 0.42 means 42 of them in 100 games like this one.")
    for zone, name in _ZONES.items():
        means = sorted(adviser.odds(host.session.view, zone).items(), key=lambda pair: -pair[1])
        say(f"{name}: " + (", ".join(f"{show(card)} {mean:.2f}" for card, mean in means) or "-"))
