"""Being told to end."""

import contextlib
import signal
import sys
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def exit_on_termination() -> Iterator[None]:
    """Lets `kill` or a closed terminal unwind the stack, so that no engine is left running."""
    with contextlib.ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGTERM", "SIGHUP"):
                number = getattr(signal, name, None)
                if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                    before = signal.signal(number, lambda received, _: sys.exit(128 + received))
                    restore.callback(signal.signal, number, before)
        yield
