"""`shrine-ai`: the engine when it has no arguments, and otherwise one of the commands."""

import sys


def main() -> None:
    # Imported here, so that the engine's handshake does not wait for click.
    if len(sys.argv) > 1:
        from shrine_ai._cli import cli

        cli(prog_name="shrine-ai")
    else:
        from shrine_ai._protocol.stdio import serve

        serve()


if __name__ == "__main__":
    main()
