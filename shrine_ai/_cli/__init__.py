"""The command line. Each command is `command` in the module of its name, loaded when asked for."""

import sys
from importlib import import_module
from typing import Any

import click

from shrine_ai import __version__
from shrine_ai._base.console import (
    allow_any_text,
    forgive_lost_stderr,
    print_only_text,
    report_lost_output,
)
from shrine_ai._base.errors import ShrineError

_COMMANDS = (
    "play",
    "analyse",
    "review",
    "serve",
    "match",
    "tune",
    "report",
    "check",
    "bench",
    "train",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def main(self, *args: Any, **settings: Any) -> Any:
        allow_any_text()
        forgive_lost_stderr()
        try:
            return super().main(*args, **settings)
        except OSError as error:
            if report_lost_output(error):
                sys.exit(1)
            raise

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ShrineError as error:
            raise click.ClickException(str(error)) from error
        finally:
            if sys.stdout:
                sys.stdout.flush()  # while a failure can still be reported


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="Shrine AI %(version)s")
@click.pass_context
def cli(context: click.Context) -> None:
    """An engine, a referee and a table for the card game Shrine.

    With no command, shrine-ai is the engine: it speaks UGI on standard input and output.
    Type `help` there for its commands.
    """
    if context.invoked_subcommand != "serve":  # which writes JSON, as bytes
        print_only_text()
