"""The same game as in the browser, with numbered moves."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from shrine_ai import Engine, Offer, RankedMove, ShrineError, compare_moves
from shrine_ai._base.console import say
from shrine_ai._base.numbers import whole_number
from shrine_ai._explain.picture import picture
from shrine_ai._explain.vocabulary import sentence, show
from shrine_ai._gui.autoplay import Autoplay
from shrine_ai._gui.hints import hint, warnings
from shrine_ai._gui.host import Host

_COMMANDS = "hint [N], odds, why CARDS, undo, auto, warn, resign or quit"
_LONGEST_ENTRY = 1000
_STEPS_RECALLED = 6
_ZONES = {"hand": "Engine's hand", "deck": "Deck", "buried": "Face down"}
_ENDINGS = {"win": " [WINS]", "loss": " [LOSES THE GAME]", "draw": " [DRAWS]", None: ""}
_AUTO = {
    True: "Auto is on: the table draws, and allows takes and steals, unless the choice may matter.",
    False: "Auto is off: every choice is yours.",
}
_WARN = {True: "Warnings are on: a blunder is queried first.", False: "Warnings are off."}


@dataclass
class _Settings:
    adviser: Engine
    auto: bool
    warn: bool = False

    @property
    def autoplay(self) -> Autoplay:
        return Autoplay(self.adviser, self.auto, self.auto)


def play_in_terminal(host: Host, adviser: Engine, auto: bool = False) -> None:
    sitting, session, settings = host.current, host.session, _Settings(adviser, auto)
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
            beat = host.opponent.pace if settings.auto else None
            host.advance(host.revision, beat, settings.autoplay)
        elif not _Decision(host, settings).ask():
            break
    if ending := session.outcome():
        say(f"\n{ending}\nThe seed was {session.seed}.")
        say(f"To confirm the fingerprint, run: printf %s {session.seed} | sha256sum")
    say(sitting.warning or f"The game is saved in {sitting.shelf.path(sitting.game_id)}")


class _Decision:
    """One choice of the player's, with all that they may ask before they make it."""

    def __init__(self, host: Host, settings: _Settings) -> None:
        self._host, self._settings, self._session = host, settings, host.session
        self._view, self._words = host.session.view, host.session.words
        self._offers = dict(enumerate(self._words.offers(self._view), 1))
        self._queried: Offer | None = None

    def ask(self) -> bool:
        """Asks until the game changes. False if the player leaves instead."""
        self._show()
        session, settings = self._session, self._settings
        changes = {"resign": session.resign, "u": session.undo, "undo": session.undo}
        if session.engine_resigns:
            changes["accept"] = partial(session.answer_resignation, accept=True)
        _drop_typed_ahead()
        while (entry := _read_entry()) not in (None, "q", "quit", "exit"):
            word, _, rest = " ".join(entry.split()).partition(" ")
            if entry in ("h", "hint"):
                self._hint()
            elif word in ("h", "hint") and (offer := self._numbered(rest)):
                self._compare(offer)
            elif entry in ("o", "odds"):
                self._odds()
            elif word == "why":
                self._why(rest)
            elif entry == "auto":
                settings.auto = not settings.auto
                say(_AUTO[settings.auto])
            elif entry == "warn":
                settings.warn = not settings.warn
                say(_WARN[settings.warn])
            elif entry in ("u", "undo") and not session.can_undo:
                say("There is no move to take back.")
            elif entry in changes:
                with self._host.changing(self._host.revision):
                    changes[entry]()
                return True
            elif not (offer := self._numbered(entry)):
                say(f"Type a number from 1 to {len(self._offers)}, or {_COMMANDS}.")
            elif not self._query(offer):
                self._play(offer)
                return True
        return False

    @cached_property
    def _lines(self) -> dict[str, RankedMove]:
        """Best first. One search serves the whole decision, so that its figures agree."""
        return {line.move: line for line in hint(self._view, self._settings.adviser)}

    @property
    def _best(self) -> RankedMove:
        return next(iter(self._lines.values()))

    def _numbered(self, text: str) -> Offer | None:
        return self._offers.get(whole_number(text.rstrip(".")) or 0)

    def _show(self) -> None:
        table, seat = self._view.table(), self._session.seat
        names = ("You", "Engine") if seat == 1 else ("Engine", "You")
        say(f"\n{picture(table, seat, names)}\n{self._host.current.warning or ''}")
        say("Choose an action." if table.phase == "action" else str(self._words.prompt(self._view)))
        for number, offer in self._offers.items():
            mark = " [WINS UNLESS STOPPED]" if offer.threatens_win else _ENDINGS[offer.ends]
            say(f"{number:4}. {offer.title}{mark}. {offer.effect}")
        if self._session.engine_resigns:
            say("The engine offers to resign. Type accept to win now, or make a move to play on.")

    def _query(self, offer: Offer) -> bool:
        """Whether the move is held back as a blunder."""
        if not self._settings.warn or offer is self._queried:
            return False
        if not (warning := warnings(self._view, [*self._lines.values()]).get(offer.move)):
            return False
        self._queried = offer
        say(f"A blunder. {warning}")
        say("Nothing is played yet. Choose another move, or the same again to play it anyway.")
        _drop_typed_ahead()
        return True

    def _play(self, offer: Offer) -> None:
        with self._host.changing(self._host.revision):
            if self._session.engine_resigns:
                self._session.answer_resignation(accept=False)
            self._session.play(offer.move, "you", self._settings.autoplay)

    def _list(self, lines: Iterable[RankedMove]) -> None:
        numbers = {offer.move: number for number, offer in self._offers.items()}
        for line in lines:
            mark = " " if line.worse or line is self._best else "="
            say(f"{numbers[line.move]:4}.{mark} {line.winrate:6.1%}  {line.text}")

    def _hint(self) -> None:
        say("Your winning chance after each move, with best play on both sides. The best is first.")
        say("hint N says why move N is worse.")
        self._list(self._lines.values())
        if sum(not line.worse for line in self._lines.values()) > 1:
            say("= marks a move that is too close to the best to tell apart.")

    def _compare(self, offer: Offer) -> None:
        line, best = self._lines[offer.move], self._best
        self._list([line] if line is best else [line, best])
        if line.worse:
            for reason in compare_moves(
                self._view, line.move, best.move, words=self._words
            ).reasons:
                say(reason.text)
        else:
            say("That is the best move." if line is best else "They are too close to tell apart.")

    def _why(self, cards: str) -> None:
        try:
            reasons = self._words.why_not(self._view, cards)
        except ShrineError as error:
            say(f"{sentence(str(error))} Type it like: why 5s 4s")
            return
        if not reasons:
            say("That is a move in the list.")
        elif reasons[0].code == "why.incomplete":
            say("Those cards are part of a move in the list.")
        else:
            say("\n".join(map(str, reasons)))

    def _odds(self) -> None:
        say("How many of each card to expect: 0.42 means 42 of them in 100 games like this one.")
        for zone, name in _ZONES.items():
            odds = self._settings.adviser.odds(self._view, zone)
            means = sorted(odds.items(), key=lambda pair: -pair[1])
            say(f"{name}: " + (", ".join(f"{show(it)} {mean:.2f}" for it, mean in means) or "-"))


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
