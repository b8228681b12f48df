"""Time that the referee itself loses: to Ctrl-Z, a paused machine or heavy swapping."""

import threading
import time

_TICK = 0.02  # seconds
_STALL = 0.1  # a gap between ticks beyond which this process was not running


class StallWatch:
    """A thread that does nothing but notice when it has been kept from running."""

    def __init__(self) -> None:
        self._state = time.monotonic(), 0.0  # the last tick, and the seconds lost until then
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._tick, daemon=True)
        self._thread.start()

    def lost(self) -> float:
        """Seconds so far, with a stall that the thread has not yet woken from."""
        return self._now()[1]

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _now(self) -> tuple[float, float]:
        (ticked, lost), now = self._state, time.monotonic()
        return now, lost + (now - ticked) * (now - ticked > _STALL)

    def _tick(self) -> None:
        while not self._closed.wait(_TICK):
            self._state = self._now()
