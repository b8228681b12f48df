"""A function that chooses moves, made into an engine. Like the handshake, it needs no Numba."""

import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout

from shrine_ai._base.errors import OptionError, quote
from shrine_ai._protocol import stdio
from shrine_ai._protocol.chooser import Chooser, own_options
from shrine_ai._protocol.client.engine_client import Option
from shrine_ai._protocol.opening import Send, Speaker, Talking
from shrine_ai._protocol.options import BOT_OPTIONS
from shrine_ai._seam.declaring import handshake


def serve(
    choose: Chooser,
    name: str = "Bot",
    *,
    author: str = "unknown",
    options: Iterable[Option] = (),
    warm_up: Callable[[], object] | None = None,
) -> None:
    """Speaks UGI on the standard streams until `quit` or the end of input.

    `choose(game, limits)` gets the mover's view and returns a move. It finds the values of
    `options` in `limits.options`. `warm_up` is called once, before the first `readyok`.
    Whatever either prints goes to standard error.
    """
    for label, text in (("name", name), ("author", author)):
        if not (isinstance(text, str) and text.strip() and text.isprintable()):
            raise OptionError(f"an engine's {label} is one line of text, not {quote(text)}")
    own = own_options(options)

    def new_talk(greeting: str, send: Send) -> Talking:
        from shrine_ai._protocol.bot_talk import BotTalk

        return BotTalk(greeting, send, choose, warm_up, own)

    send = stdio.open_output()
    with redirect_stdout(sys.stderr):
        stdio.converse(Speaker(handshake(name, author, BOT_OPTIONS + own), new_talk), send).close()
