import click
import pytest
from click.testing import CliRunner

from shrine_ai import Rules, __version__
from shrine_ai._cli import cli
from shrine_ai._cli.options import rule_options


@click.command()
@rule_options
def show(rules):
    print(rules)


def test_version():
    assert CliRunner().invoke(cli, "--version").output == f"Shrine AI {__version__}\n"


@pytest.mark.parametrize("name", ["fly", "options", "__init__"])
def test_only_commands_can_be_run(name):
    outcome = CliRunner().invoke(cli, name)
    assert (outcome.exit_code, "No such command" in outcome.stderr) == (2, True)


def test_bad_input_gets_one_line_and_status_1():
    outcome = CliRunner().invoke(cli, ["analyse", "startpos moves pass"])
    [line] = outcome.stderr.splitlines()
    assert (outcome.exit_code, "p1 must draw or take" in line) == (1, True)


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("", Rules()),
        (
            "--heal SUM --fizzle three --balance once --turn-limit 9",
            Rules("sum", "three", "once", 9),
        ),
    ],
)
def test_rule_flags_become_rules(flags, rules):
    assert CliRunner().invoke(show, flags).output == f"{rules}\n"
