"""`shrine-ai`: the engine when it has no arguments, and otherwise one of the commands."""

import os
import sys


def main() -> None:
    from shrine_ai._base.own_program import settle_if_frozen

    settle_if_frozen()
    # Imported here, so that the engine's handshake does not wait for click.
    if sys.argv[1:] == ["shrine:random"]:  # how a client starts that engine
        from shrine_ai._protocol.random_player import serve_random_moves

        serve_random_moves()
    elif len(sys.argv) > 1:
        from shrine_ai._cli import cli

        cli(prog_name="shrine-ai")
    else:
        from shrine_ai._protocol.stdio import serve

        serve()


def _settle_import_path() -> None:
    """Swaps the working folder, where a user's `random.py` may lie, for the package's own home."""
    if not sys.flags.safe_path:
        del sys.path[0]  # Python put it there
    home = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    if home not in sys.path:  # a checkout that is not installed
        sys.path.insert(0, home)


if __name__ == "__main__":
    _settle_import_path()
    main()
