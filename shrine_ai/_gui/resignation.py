"""When the engine offers to resign."""

HOPELESS = 0.02  # its own winning chance
TURNS = 4  # of both players, through which it must stay hopeless
_RECOVERED = 0.1


class Resignation:
    """The offer stands until it is declined, or the engine's game recovers."""

    def __init__(self) -> None:
        self.offered = False
        self._declined = False
        self._hopeless_since: int | None = None

    def note(self, turn: int, winrate: float | None) -> None:
        if winrate is None:
            return
        if winrate > HOPELESS:
            self._hopeless_since = None
            self.offered &= winrate < _RECOVERED
        elif self._hopeless_since is None:
            self._hopeless_since = turn
        elif turn - self._hopeless_since >= TURNS:
            self.offered = not self._declined

    def decline(self) -> None:
        self.offered, self._declined = False, True

    def withdraw(self) -> None:
        self.offered, self._hopeless_since = False, None
